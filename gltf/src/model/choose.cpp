#include "model/choose.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

namespace burnish::gltf {

std::size_t choose(std::string_view noun, const NameOrIndex& wanted, std::span<const std::string> names) {
    const auto* name = std::get_if<std::string>(&wanted);
    const std::string text = name ? *name : std::to_string(std::get<int>(wanted));
    for (std::size_t i = 0; name && i < names.size(); ++i) {
        if (names[i] == text) {
            return i;
        }
    }
    constexpr std::size_t max_listed = 30;
    std::string choices;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (std::to_string(i) == text) {
            return i;
        }
        if (i < max_listed) {
            choices += fmt::format("{}{} '{}'", i == 0 ? "" : ", ", i, names[i]);
        }
    }
    throw NotFoundError(fmt::format("there is no {} '{}'; the model has {}{}", noun, text,
                                    names.empty() ? "none" : choices,
                                    names.size() > max_listed ? " and more" : ""));
}

} // namespace burnish::gltf
