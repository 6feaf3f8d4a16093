#pragma once

#include "binding.hpp"

namespace burnish::python {

/// Loads without the GIL, and then issues the model's warnings.
std::shared_ptr<Model> load_model(const File& file, const LoadOptions& options);

using AnimationArgument = std::variant<int, std::string, Animation>;
NameOrIndex name_or_index(const AnimationArgument& animation);

using UpArgument = std::optional<std::string>;
inline std::optional<UpAxis> read_up(const UpArgument& up) {
    return up ? std::optional(from_string<UpAxis>(*up)) : std::nullopt;
}

} // namespace burnish::python
