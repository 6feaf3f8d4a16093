#include "write/write.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace burnish::gltf {
namespace {

bool drives_visibility(const Channel& channel) {
    const NodeField* field = channel.target.node_field();
    return field && field->pointer.ends_with("/visible");
}

bool drives_weights(const Channel& channel) {
    const NodeField* field = channel.target.node_field();
    return field && field->width == 0;
}

/// A channel's target: a core glTF path where there is one, else a KHR_animation_pointer.
Json target_of(const std::string& pointer) {
    const Json::json_pointer parsed(pointer);
    const Json::json_pointer owner = parsed.parent_pointer();
    if (owner.parent_pointer().to_string() == "/nodes") {
        return {{"node", std::stoull(owner.back())}, {"path", parsed.back()}};
    }
    return {{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", pointer}}}}}};
}

class AnimationWriter {
public:
    AnimationWriter(const ExportList& export_list, const MaterialWriter& materials, GltfWriter& writer)
        : export_list_(export_list), materials_(materials), writer_(writer) {}

    void write(const Clip& clip, const Contents& model) {
        std::map<std::string, const Channel*> driven; // Of two channels for one value, the later wins.
        for (const Channel& channel : clip.channels) {
            const bool in_material = channel.target.collection == Collection::MATERIALS;
            for (const std::string& pointer :
                 in_material ? material_pointers(channel, model) : node_pointers(channel, model)) {
                driven[pointer] = &channel;
            }
        }
        if (driven.empty()) {
            return;
        }
        Json animation;
        if (!clip.animation.name.empty()) {
            animation["name"] = clip.animation.name;
        }
        std::map<const Channel*, Index> samplers;
        for (const auto& [pointer, channel] : driven) {
            const auto [sampler, is_new] = samplers.try_emplace(channel, samplers.size());
            if (is_new) {
                animation["samplers"].push_back(write_sampler(*channel));
            }
            animation["channels"].push_back({{"sampler", sampler->second}, {"target", target_of(pointer)}});
        }
        writer_.append("/animations", std::move(animation));
    }

private:
    // An animation pointer must resolve, so these two functions also write out a value that was left at its
    // default.

    std::vector<std::string> material_pointers(const Channel& channel, const Contents& model) {
        const Look& look = model.looks[channel.target.index];
        std::vector<std::string> pointers;
        for (const Index index : materials_.written_for(*look.material)) {
            Json& material = writer_.at("/materials")[index];
            std::string pointer;
            if (const auto* uv = std::get_if<UvProperty>(&channel.target.property)) {
                if (!material.contains(Json::json_pointer(std::string(uv->map->pointer)))) {
                    continue;
                }
                // A mirroring matrix has several TRS decompositions, and the channel assumes that of the
                // source file.
                pointer = fmt::format("{}{}", uv->map->pointer, uv_transform_pointer);
                for (const UvField& field : uv_fields()) {
                    at_pointer(at_pointer(material, pointer), field.pointer) =
                        to_json(field.get(look.uv_transforms.at(uv->map->mode)));
                }
                pointer += uv->field->pointer;
            } else {
                const FactorField& field = *std::get<const FactorField*>(channel.target.property);
                if (!field.applies_to(*look.material) || !has_place_for(material, field)) {
                    continue;
                }
                pointer = field.pointer;
                if (Json& value = at_pointer(material, pointer); value.is_null()) {
                    value = to_json(field.default_in(*look.material));
                }
            }
            pointers.push_back(fmt::format("/materials/{}{}", index, pointer));
        }
        return pointers;
    }

    std::vector<std::string> node_pointers(const Channel& channel, const Contents& model) {
        std::vector<std::string> pointers;
        for (const std::weak_ptr<Node>& member : model.groups[channel.group]) {
            const auto entry = export_list_.entry_of.find(member.lock().get());
            if (entry == export_list_.entry_of.end()) {
                continue;
            }
            if (std::optional<std::string> pointer = node_pointer(channel, *entry->first, entry->second)) {
                pointers.push_back(std::move(*pointer));
            }
        }
        return pointers;
    }

    std::optional<std::string> node_pointer(const Channel& channel, const Node& node, Index index) {
        const Target& target = channel.target;
        const std::string_view field = target.node_field()->pointer;
        Json& json = writer_.at("/nodes")[index];
        if (target.collection == Collection::CAMERAS || target.collection == Collection::LIGHTS) {
            const Json& owner = at_pointer(json, target.collection == Collection::CAMERAS
                                                     ? "/camera"
                                                     : "/extensions/KHR_lights_punctual/light");
            const std::string pointer =
                fmt::format("{}/{}{}", pointer_of(target.collection), owner.get<Index>(), field);
            return writer_.at("").contains(Json::json_pointer(pointer)) ? std::optional(pointer)
                                                                        : std::nullopt;
        }
        std::string pointer = fmt::format("/nodes/{}{}", index, field);
        if (drives_visibility(channel)) {
            writer_.at(pointer) = node.get_visible();
        }
        if (!drives_weights(channel)) {
            return pointer;
        }
        const std::size_t count = json.contains("weights") ? json["weights"].size() : 0;
        if (!target.morph_target) {
            return channel.track.width() == count ? std::optional(pointer) : std::nullopt;
        }
        return *target.morph_target < count
                   ? std::optional(fmt::format("{}/{}", pointer, *target.morph_target))
                   : std::nullopt;
    }

    /// glTF requires key times to start at 0 or later, and to rise strictly.
    Index write_times(const SharedArray<float>& source) {
        const auto [entry, is_new] = times_.try_emplace(source.data());
        if (is_new) {
            Numbers times(source.begin(), source.end());
            for (std::size_t i = 0; i < times.size(); ++i) {
                times[i] = std::max(times[i], i == 0 ? 0 : std::nextafter(times[i - 1], HUGE_VALF));
            }
            entry->second = writer_.add_accessor(std::as_bytes(std::span(times)), {}, times.size(),
                                                 ViewTarget::NONE, true);
        }
        return entry->second;
    }

    Index write_values(const Channel& channel) {
        const Track& track = channel.track;
        Numbers values(track.values.begin(), track.values.end());
        if (drives_visibility(channel)) {
            std::vector<std::byte> flags(values.size());
            std::ranges::transform(values, flags.begin(), [](float value) { return std::byte(value != 0); });
            return writer_.add_accessor(flags, {ComponentType::UINT8}, flags.size(), ViewTarget::NONE);
        }
        for (std::size_t slot = track.values_per_key() / 2; track.is_rotation && 4 * slot < values.size();
             slot += track.values_per_key()) {
            const std::span<float> xyzw = std::span(values).subspan(4 * slot, 4);
            const glm::quat unit = glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
            std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w}, xyzw.begin());
        }
        const std::size_t width = drives_weights(channel) ? 1 : track.width();
        return writer_.add_accessor(std::as_bytes(std::span(values)), {ComponentType::FLOAT, width},
                                    values.size() / width, ViewTarget::NONE);
    }

    Json write_sampler(const Channel& channel) {
        const Track& track = channel.track;
        const auto [values, is_new] =
            values_.try_emplace({track.values.data(), channel.target.node_field(), track.width()});
        if (is_new) {
            values->second = write_values(channel);
        }
        return {{"input", write_times(track.times)},
                {"output", values->second},
                {"interpolation", interpolation_names.at(static_cast<std::size_t>(track.interpolation))}};
    }

    const ExportList& export_list_;
    const MaterialWriter& materials_;
    GltfWriter& writer_;
    std::map<const float*, Index> times_;
    std::map<std::tuple<const float*, const NodeField*, std::size_t>, Index> values_;
};

} // namespace

void write_animations(const ExportList& export_list, const MaterialWriter& materials, GltfWriter& writer) {
    AnimationWriter animations(export_list, materials, writer);
    for (const Contents* model : export_list.models) {
        for (const Clip& clip : model->clips) {
            animations.write(clip, *model);
        }
    }
}

} // namespace burnish::gltf
