#pragma once

#include <burnish/core/detail/require.hpp>

#include <gmock/gmock.h>

#include <vector>

/// For glm's vectors and matrices.
template <class T>
testing::AssertionResult is_near(const T& actual, const T& expected, float tolerance = 1e-5f) {
    const auto a = burnish::detail::floats_of(actual);
    const auto b = burnish::detail::floats_of(expected);
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (!(std::abs(a[i] - b[i]) <= tolerance)) {
            return testing::AssertionFailure() << "component " << i << " is " << a[i] << ", not " << b[i];
        }
    }
    return testing::AssertionSuccess();
}
