/// The lower-case names of enumerators, as Python and the command line spell them.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>

namespace burnish {

/// An enum is named by a function `enum_names(E)` beside it, which lists its enumerators from 0 up.
template <class E>
concept NamedEnum = requires(E value) { enum_names(value); };

template <NamedEnum E> inline constexpr auto names_of = enum_names(E{});
template <NamedEnum E> inline constexpr std::size_t enum_count = names_of<E>.size();

namespace detail {

template <class... Names> constexpr auto names(Names... each) {
    return std::array<std::string_view, sizeof...(each)>{each...};
}

std::size_t index_of_name(std::string_view name, std::span<const std::string_view> choices);

} // namespace detail

template <NamedEnum E> constexpr std::size_t index_of(E value) { return static_cast<std::size_t>(value); }

template <NamedEnum E> constexpr std::string_view to_string(E value) {
    return names_of<E>.at(index_of(value));
}

/// Throws `std::invalid_argument`, listing the choices, for an unknown name.
template <NamedEnum E> E from_string(std::string_view name) {
    return static_cast<E>(detail::index_of_name(name, names_of<E>));
}

/// A parameter that takes an enumerator, or its name as `from_string` does.
template <NamedEnum E> struct EnumOrName {
    constexpr EnumOrName(E enumerator = {}) : value(enumerator) {}
    template <std::convertible_to<std::string_view> Name>
    EnumOrName(const Name& name) : value(from_string<E>(name)) {}

    constexpr operator E() const { return value; }

    E value;
};

/// Every enumerator, in order.
template <NamedEnum E> constexpr std::array<E, enum_count<E>> enumerators() {
    std::array<E, enum_count<E>> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = static_cast<E>(i);
    }
    return all;
}

} // namespace burnish
