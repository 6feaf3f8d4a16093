#pragma once

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>

namespace burnish {

using Json = nlohmann::ordered_json;

/// A float, or an array for a vector, in the fewest digits that keep each value.
template <class T> Json numbers_of(const T& value) {
    Json array = Json::array();
    for (const float number : detail::floats_of(value)) {
        array.push_back(Json::parse(fmt::format("{}", number), nullptr, false));
    }
    return array.size() == 1 ? array.front() : array;
}

template <int N> Json rows_of(const glm::mat<N, N, float>& matrix) {
    Json rows = Json::array();
    for (int row = 0; row < N; ++row) {
        rows.push_back(numbers_of(glm::transpose(matrix)[row]));
    }
    return rows;
}

/// Names and paths need not be valid UTF-8.
inline std::string dump(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace burnish
