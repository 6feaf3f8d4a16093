#include "model/blend.hpp"

#include "model/weighted_mean.hpp"

#include <algorithm>
#include <tuple>

namespace burnish::gltf {
namespace {

/// Identifies one animated value, whichever channel drives it: the kind of field, its node or material, the
/// field's row in its table, and the morph target or stage mode.
using PropertyKey = std::tuple<std::size_t, Index, std::ptrdiff_t, Index>;

PropertyKey property_key(const Target& target, const Node* node) {
    const std::size_t kind = target.property.index();
    if (node) {
        // A mesh's weights and a node's are two fields, and set the same values.
        return {kind, node->get_id(), target.morph_target ? -1 : target.node_field() - node_fields().data(),
                target.morph_target.value_or(0)};
    }
    if (const auto* uv = std::get_if<UvProperty>(&target.property)) {
        return {kind, target.index, uv->field - uv_fields().data(), index_of(uv->map->mode)};
    }
    return {kind, target.index, std::get<const FactorField*>(target.property) - factor_fields().data(), 0};
}

struct BlendedProperty {
    Target target;
    Node* node = nullptr;
    /// One for each clip, and last the rest pose's. It is the rest value until a channel replaces it.
    std::vector<Numbers> values;
};

class ClipSamples {
public:
    ClipSamples(const Contents& contents, std::span<const WeightedClip> clips)
        : pose_count_(clips.size() + 1) {
        for (std::size_t pose = 0; pose < clips.size(); ++pose) {
            for (const Channel& channel : contents.clips[clips[pose].clip].channels) {
                const Numbers value = channel.track.sample(clips[pose].time);
                for_each_driven(contents, channel, [&](Node* node) { add(pose, channel, node, value); });
            }
        }
    }

    const std::map<PropertyKey, BlendedProperty>& properties() const { return properties_; }

private:
    /// Morph weights are split up, since another channel may drive just one of them.
    void add(std::size_t pose, const Channel& channel, Node* node, const Numbers& value) {
        Target target = channel.target;
        if (!node || target.node_field()->width > 0 || target.morph_target) {
            values_of(target, node, channel.rest)[pose] = value;
            return;
        }
        for (Index i = 0; i < value.size(); ++i) {
            target.morph_target = i;
            values_of(target, node, {i < channel.rest.size() ? channel.rest[i] : 0})[pose] = {value[i]};
        }
    }

    std::vector<Numbers>& values_of(const Target& target, Node* node, const Numbers& rest) {
        const auto [entry, is_new] = properties_.try_emplace(property_key(target, node));
        if (is_new) {
            entry->second = {target, node, std::vector(pose_count_, rest)};
        }
        return entry->second.values;
    }

    std::size_t pose_count_;
    std::map<PropertyKey, BlendedProperty> properties_;
};

/// One for each clip, and last the rest pose's. They sum to 1.
std::vector<double> pose_weights(std::span<const WeightedClip> clips) {
    std::vector<double> weights;
    double total = 0;
    for (const WeightedClip& clip : clips) {
        total += weights.emplace_back(clip.weight);
    }
    // What floats such as 0.1 and 0.9 leave of 1 is rounding, and must not bring in a huge rest value.
    const double rest = total < 1 - 1e-6 ? 1 - total : 0;
    weights.push_back(rest);
    for (double& weight : weights) {
        weight /= total + rest;
    }
    return weights;
}

Numbers blended_value(const BlendedProperty& property, std::span<const double> weights) {
    const NodeField* field = property.target.node_field();
    switch (field ? field->blending : Blending::LINEAR) {
    case Blending::ROTATION: return mean_rotation(property.values, weights);
    case Blending::BOOLEAN: return {share_not_zero(property.values, weights) >= 0.5 ? 1.0f : 0.0f};
    case Blending::ZERO_IS_INFINITE:
        return share_not_zero(property.values, weights) < 1 ? Numbers{0}
                                                            : linear_mean(property.values, weights);
    default: return linear_mean(property.values, weights);
    }
}

} // namespace

void drive_blend(Contents& contents, std::vector<WeightedClip> clips) {
    // A fixed order makes rounding and ties the same, however the caller has listed the clips.
    std::ranges::sort(clips, {},
                      [](const WeightedClip& clip) { return std::tuple(clip.clip, clip.time, clip.weight); });
    const std::vector<double> weights = pose_weights(clips);
    const ClipSamples samples(contents, clips);
    PoseWriter writer(contents);
    for (const auto& [key, property] : samples.properties()) {
        writer.set(property.target, property.node, blended_value(property, weights));
    }
    writer.finish();
}

} // namespace burnish::gltf
