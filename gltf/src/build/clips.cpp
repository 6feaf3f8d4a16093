#include "build/build.hpp"

#include <burnish/core/detail/require.hpp>

#include <algorithm>

namespace burnish::gltf {
namespace {

Numbers rest_of_material(const Target& target, Look& look) {
    if (const auto* uv = std::get_if<UvProperty>(&target.property)) {
        return uv->field->get(look.uv_transforms[uv->map->mode]);
    }
    return std::get<const FactorField*>(target.property)->get(*look.material);
}

Numbers rest_of_node(const Target& target, const Node& node) {
    Numbers value = target.node_field()->get(node);
    if (!target.morph_target) {
        return value;
    }
    return {*target.morph_target < value.size() ? value[*target.morph_target] : 0};
}

class ClipBuilder {
public:
    ClipBuilder(const Groups& groups, Accessors& accessors, Contents& contents)
        : groups_(groups), accessors_(accessors), contents_(contents) {}

    void add(const AnimationSource& source) {
        Clip clip{{source.name, static_cast<int>(contents_.clips.size())}, {}};
        for (const ChannelSource& channel : source.channels) {
            Track track = make_track(channel);
            clip.animation.duration = std::max(clip.animation.duration, track.times.span().back());
            if (const Target& target = channel.target; target.collection == Collection::MATERIALS) {
                clip.channels.push_back(
                    {target, std::move(track), rest_of_material(target, contents_.looks[target.index])});
            } else if (const std::optional<Index> group = group_of(target)) {
                clip.channels.push_back({target, std::move(track),
                                         rest_of_node(target, *contents_.groups[*group].front().lock()),
                                         *group});
            }
        }
        // A node's weights win over its mesh's, and one weight over all, so they are set later.
        std::ranges::stable_sort(clip.channels, {}, [](const Channel& channel) {
            return std::pair(channel.target.collection != Collection::MESHES,
                             channel.target.morph_target.has_value());
        });
        contents_.clips.push_back(std::move(clip));
    }

private:
    Track make_track(const ChannelSource& channel) {
        const NodeField* field = channel.target.node_field();
        Track track{.times = accessors_.get_finite<float>(channel.input),
                    .values = accessors_.get_finite<float>(channel.output),
                    .interpolation = channel.interpolation,
                    .is_rotation = field && field->blending == Blending::ROTATION};
        const auto [is_sorted, is_new] = is_sorted_.try_emplace(channel.input);
        if (is_new) {
            is_sorted->second = std::ranges::is_sorted(track.times);
        }
        if (!is_sorted->second) {
            throw LoadError(fmt::format("accessors[{}] holds the times of an animation, and they do not rise",
                                        channel.input));
        }
        return track;
    }

    std::optional<Index> group_of(const Target& target) {
        const GroupKey key{target.collection, target.index, target.node_field()->width == 0};
        const auto members = groups_.find(key);
        if (members == groups_.end()) {
            return std::nullopt;
        }
        const auto [entry, is_new] = numbers_.try_emplace(key, contents_.groups.size());
        if (is_new) {
            contents_.groups.push_back(members->second);
        }
        return entry->second;
    }

    const Groups& groups_;
    Accessors& accessors_;
    Contents& contents_;
    std::map<GroupKey, Index> numbers_;
    std::map<Index, bool> is_sorted_; ///< For each accessor of times, which channels may share.
};

} // namespace

void build_clips(const Document& document, const Groups& groups, Accessors& accessors, Contents& contents,
                 Warnings& warnings) {
    ClipBuilder builder(groups, accessors, contents);
    for (const AnimationSource& animation : document.animations) {
        try {
            builder.add(animation);
        } catch (const LoadError& error) {
            warnings.add(fmt::format("{} is left out: {}", animation.path, error.what()));
        }
    }
}

} // namespace burnish::gltf
