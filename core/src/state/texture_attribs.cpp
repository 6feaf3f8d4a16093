#include <burnish/core/texture_attribs.hpp>

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace burnish {
namespace {

int saturating_sum(int a, int b) {
    using Limits = std::numeric_limits<int>;
    return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{a} + b, Limits::min(), Limits::max()));
}

StageMode mode_of(const TextureBinding& binding) { return binding.stage.mode; }

} // namespace

TextureStage::TextureStage(StageMode stage_mode, Texcoord uv_set)
    : mode(stage_mode), texcoord(std::move(uv_set)) {
    const int* number = std::get_if<int>(&texcoord);
    detail::require(!number || *number >= 0, "texcoord must not be negative");
}

std::shared_ptr<const TextureAttrib> TextureAttrib::create(const std::vector<TextureBinding>& bindings) {
    const std::shared_ptr<TextureAttrib> attrib(new TextureAttrib);
    for (const TextureBinding& binding : bindings) {
        attrib->bind(binding);
    }
    return attrib;
}

std::shared_ptr<const TextureAttrib> TextureAttrib::off(int priority) {
    const std::shared_ptr<TextureAttrib> attrib(new TextureAttrib);
    attrib->off_priority_ = priority;
    return attrib;
}

std::shared_ptr<TextureAttrib> TextureAttrib::copy(int added_priority) const {
    std::shared_ptr<TextureAttrib> result(new TextureAttrib);
    result->bindings_ = bindings_;
    for (TextureBinding& binding : result->bindings_) {
        binding.priority = saturating_sum(binding.priority, added_priority);
    }
    if (off_priority_) {
        result->off_priority_ = saturating_sum(*off_priority_, added_priority);
    }
    return result;
}

void TextureAttrib::bind(const TextureBinding& binding) {
    detail::require(binding.texture != nullptr, "the texture is missing");
    const auto place = std::ranges::lower_bound(bindings_, binding.stage.mode, {}, mode_of);
    if (place != bindings_.end() && place->stage.mode == binding.stage.mode) {
        *place = binding;
    } else {
        bindings_.insert(place, binding);
    }
}

std::shared_ptr<const TextureAttrib> TextureAttrib::with_texture(const TextureBinding& binding) const {
    const std::shared_ptr<TextureAttrib> result = copy();
    result->bind(binding);
    return result;
}

std::shared_ptr<const TextureAttrib> TextureAttrib::without_texture(StageMode mode) const {
    const std::shared_ptr<TextureAttrib> result = copy();
    std::erase_if(result->bindings_,
                  [&](const TextureBinding& binding) { return binding.stage.mode == mode; });
    return result;
}

const TextureBinding* TextureAttrib::find(StageMode mode) const {
    const auto found = std::ranges::find(bindings_, mode, mode_of);
    return found == bindings_.end() ? nullptr : &*found;
}

PrioritizedAttrib TextureAttrib::compose(const PrioritizedAttrib& ancestor,
                                         const PrioritizedAttrib& child) const {
    const auto merged = static_cast<const TextureAttrib&>(*ancestor.attrib).copy(ancestor.priority);
    const auto own = static_cast<const TextureAttrib&>(*child.attrib).copy(child.priority);

    // An empty optional is less than any priority.
    std::erase_if(merged->bindings_,
                  [&](const TextureBinding& binding) { return binding.priority <= own->off_priority_; });
    for (const TextureBinding& binding : own->bindings_) {
        const TextureBinding* inherited = merged->find(binding.stage.mode);
        if (binding.priority >= merged->off_priority_ &&
            (!inherited || binding.priority >= inherited->priority)) {
            merged->bind(binding);
        }
    }
    merged->off_priority_ = std::max(merged->off_priority_, own->off_priority_);
    return {merged, 0};
}

std::string TextureAttrib::output() const {
    std::vector<std::string_view> parts(is_off() ? 1 : 0, "off");
    for (const TextureBinding& binding : bindings_) {
        parts.push_back(to_string(binding.stage.mode));
    }
    return fmt::format("TextureAttrib({})", fmt::join(parts, ", "));
}

glm::mat3 UvTransform::matrix() const {
    const float angle = glm::radians(detail::require_finite("rotation", rotation));
    detail::require_finite("scale", scale);
    // v grows downward, which is why the signs differ from the usual rotation matrix.
    const glm::vec2 turned_u(std::cos(angle), -std::sin(angle));
    const glm::vec2 turned_v(std::sin(angle), std::cos(angle));
    const glm::vec2 shift = detail::require_finite("offset", offset) +
                            detail::require_finite("pivot", pivot) - turned_u * pivot.x - turned_v * pivot.y;
    return {glm::vec3(turned_u * scale.x, 0), glm::vec3(turned_v * scale.y, 0), glm::vec3(shift, 1)};
}

std::shared_ptr<const TexMatrixAttrib> TexMatrixAttrib::create(std::optional<StageMode> mode,
                                                               const glm::mat3& matrix) {
    return TexMatrixAttrib().with_matrix(mode, matrix);
}

std::shared_ptr<const TexMatrixAttrib> TexMatrixAttrib::with_matrix(std::optional<StageMode> mode,
                                                                    const glm::mat3& matrix) const {
    detail::require_finite("matrix", matrix);
    detail::require(matrix[0].z == 0 && matrix[1].z == 0 && matrix[2].z == 1,
                    "a UV matrix must have (0, 0, 1) as its last row");
    const std::shared_ptr<TexMatrixAttrib> result(new TexMatrixAttrib);
    result->matrices_ = matrices_;
    if (mode) {
        result->matrices_.at(index_of(*mode)) = matrix;
    } else {
        result->matrices_.fill(matrix);
    }
    return result;
}

PrioritizedAttrib TexMatrixAttrib::compose(const PrioritizedAttrib& ancestor,
                                           const PrioritizedAttrib& child) const {
    const std::shared_ptr<TexMatrixAttrib> result(new TexMatrixAttrib);
    for (const StageMode mode : enumerators<StageMode>()) {
        const auto& outer = static_cast<const TexMatrixAttrib&>(*ancestor.attrib).get_matrix(mode);
        const auto& inner = static_cast<const TexMatrixAttrib&>(*child.attrib).get_matrix(mode);
        std::optional<glm::mat3>& composed = result->matrices_.at(index_of(mode));
        composed = outer ? outer : inner;
        if (outer && inner && ancestor.priority <= child.priority) {
            composed = *outer * *inner;
        }
    }
    return {result, std::max(ancestor.priority, child.priority)};
}

std::string TexMatrixAttrib::output() const {
    std::vector<std::string_view> modes;
    for (const StageMode mode : enumerators<StageMode>()) {
        if (get_matrix(mode)) {
            modes.push_back(to_string(mode));
        }
    }
    return modes.size() == matrices_.size() ? "TexMatrixAttrib(every stage)"
                                            : fmt::format("TexMatrixAttrib({})", fmt::join(modes, ", "));
}

} // namespace burnish
