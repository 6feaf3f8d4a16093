#pragma once

#include <burnish/core/image.hpp>

#include <concepts>
#include <optional>

namespace burnish {

/// A `std::optional<Size>` that can also be written `{640, 480}`.
struct OptionalSize : std::optional<Size> {
    using std::optional<Size>::optional;
    constexpr OptionalSize() = default;
    constexpr OptionalSize(int width, int height) : std::optional<Size>(Size(width, height)) {}
    /// A template, so that a list in braces can only mean a `Size`.
    template <std::same_as<std::optional<Size>> Optional>
    constexpr OptionalSize(const Optional& size) : std::optional<Size>(size) {}

    // The standard's operators take a derived class for a value, and so would find two empty sizes unequal.
    friend constexpr bool operator==(const OptionalSize& a, const OptionalSize& b) {
        return a.base() == b.base();
    }
    friend constexpr bool operator==(const OptionalSize& a, const std::optional<Size>& b) {
        return a.base() == b;
    }
    template <std::same_as<OptionalSize> Self, std::convertible_to<OptionalSize> Value>
        requires(!std::derived_from<Value, std::optional<Size>>)
    friend constexpr bool operator==(const Self& a, const Value& b) {
        return a.base() == b;
    }

private:
    constexpr const std::optional<Size>& base() const { return *this; }
};

} // namespace burnish
