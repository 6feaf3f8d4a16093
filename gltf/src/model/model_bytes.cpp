#include <burnish/gltf/detail/model_bytes.hpp>

#include "model/contents.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <nlohmann/json.hpp>

namespace burnish {
namespace gltf {
namespace {

using Record = nlohmann::json;
using NodeOf = std::function<std::shared_ptr<Node>(std::uint32_t)>;

template <class List, class Convert> auto convert_each(const List& list, Convert convert) {
    std::vector<decltype(convert(*list.begin()))> converted;
    std::transform(list.begin(), list.end(), std::back_inserter(converted), convert);
    return converted;
}

std::uint32_t id_or_zero(const std::weak_ptr<Node>& link) {
    const std::shared_ptr<Node> node = link.lock();
    return node ? node->get_id() : 0;
}

Record record_of(std::optional<Index> index) { return index ? Record(*index) : Record(); }
std::optional<Index> index_in(const Record& record) {
    return record.is_null() ? std::nullopt : std::optional(record.get<Index>());
}

Record record_of(const Look& look, detail::ObjectTable& objects) {
    Record transforms = Record::object();
    for (const auto& [mode, uv] : look.uv_transforms) {
        transforms[std::string(to_string(mode))] = {uv.scale.x, uv.scale.y, uv.rotation, uv.offset.x,
                                                    uv.offset.y};
    }
    return {{"state", detail::state_to_text(look.apply_to({}), objects)}, {"uv_transforms", transforms}};
}

Look look_in(const Record& record, const detail::ObjectTable& objects) {
    const RenderState state = detail::state_from_text(record.at("state").get<std::string>(), objects);
    Look look{state.get_attrib<PbrMaterialAttrib>()->get_material()};
    if (const auto textures = state.get_attrib<TextureAttrib>()) {
        look.maps.assign(textures->get_bindings().begin(), textures->get_bindings().end());
    }
    for (const auto& [mode, record_of_uv] : record.at("uv_transforms").items()) {
        const std::array<float, 5> uv = record_of_uv;
        look.uv_transforms[from_string<StageMode>(mode)] = {
            .scale = {uv[0], uv[1]}, .rotation = uv[2], .offset = {uv[3], uv[4]}};
    }
    return look;
}

// A field is stored as its JSON pointer, and its index among the table's rows with that pointer.

template <class Field> Record record_of(const Field* field, std::span<const Field> table) {
    return Record::array({field->pointer, std::count_if(table.data(), field, [&](const Field& other) {
                              return other.pointer == field->pointer;
                          })});
}

template <class Field> const Field* field_in(const Record& record, std::span<const Field> table) {
    int skipped = record.at(1);
    const auto found = std::ranges::find_if(table, [&](const Field& field) {
        return field.pointer == record.at(0).get<std::string>() && skipped-- == 0;
    });
    detail::require(found != table.end(), "the pickle animates what this Burnish does not know");
    return &*found;
}

Record record_of(const Channel& channel) {
    const auto& [target, track, rest, group] = channel;
    Record record{{"index", target.index},
                  {"morph_target", record_of(target.morph_target)},
                  {"times", track.times.span()},
                  {"values", track.values.span()},
                  {"interpolation", interpolation_names.at(static_cast<std::size_t>(track.interpolation))},
                  {"is_rotation", track.is_rotation},
                  {"rest", rest},
                  {"group", group}};
    if (const NodeField* field = target.node_field()) {
        record["node_field"] = record_of(field, node_fields());
    } else if (const auto* uv = std::get_if<UvProperty>(&target.property)) {
        record["map_field"] = record_of(uv->map, map_fields());
        record["uv_field"] = record_of(uv->field, uv_fields());
    } else {
        record["factor_field"] = record_of(std::get<const FactorField*>(target.property), factor_fields());
    }
    return record;
}

Channel channel_in(const Record& record) {
    Target target{.collection = Collection::MATERIALS,
                  .index = record.at("index"),
                  .morph_target = index_in(record.at("morph_target"))};
    if (record.contains("node_field")) {
        const NodeField* field = field_in(record["node_field"], node_fields());
        target.property = field;
        target.collection = field->collection;
    } else if (record.contains("uv_field")) {
        target.property = UvProperty{field_in(record.at("map_field"), map_fields()),
                                     field_in(record["uv_field"], uv_fields())};
    } else {
        target.property = field_in(record.at("factor_field"), factor_fields());
    }
    const auto interpolation = static_cast<Interpolation>(
        detail::index_of_name(record.at("interpolation").get<std::string>(), interpolation_names));
    return {target,
            {record.at("times").get<Numbers>(), record.at("values").get<Numbers>(), interpolation,
             record.at("is_rotation")},
            record.at("rest"),
            record.at("group")};
}

Record record_of(const Clip& clip) {
    return {
        {"name", clip.animation.name},
        {"index", clip.animation.index},
        {"duration", clip.animation.duration},
        {"channels", convert_each(clip.channels, [](const Channel& channel) { return record_of(channel); })}};
}

Clip clip_in(const Record& record) {
    return {{record.at("name"), record.at("index"), record.at("duration")},
            convert_each(record.at("channels"), channel_in)};
}

Record record_of(const Part& part) {
    return {{"node", id_or_zero(part.node)},
            {"look", part.look},
            {"variant_looks", part.variant_looks ? Record(*part.variant_looks) : Record()}};
}

Part part_in(const Record& record, const NodeOf& node_of) {
    using Looks = std::map<Index, Index>;
    const Record& looks = record.at("variant_looks");
    return {node_of(record.at("node")), record.at("look"),
            looks.is_null() ? nullptr : std::make_shared<Looks>(looks.get<Looks>())};
}

/// A pickle from Burnish 0.1 has one posed clip, or null.
std::set<Index> posed_clips_in(const Record& record) {
    if (record.contains("posed_clips")) {
        return record["posed_clips"].get<std::set<Index>>();
    }
    const std::optional<Index> clip = index_in(record.at("posed_clip"));
    return clip ? std::set{*clip} : std::set<Index>();
}

template <class Class>
std::vector<std::shared_ptr<Class>> nodes_in(const Record& ids, const NodeOf& node_of) {
    auto nodes =
        convert_each(ids, [&](const Record& id) { return std::dynamic_pointer_cast<Class>(node_of(id)); });
    std::erase(nodes, nullptr);
    return nodes;
}

} // namespace
} // namespace gltf

std::vector<std::uint8_t> detail::model_to_bytes(const Model& model, ObjectTable& objects) {
    using namespace gltf;
    const Contents& contents = model.contents();
    const auto record = [](const auto& each) { return record_of(each); };
    const auto ids = [](const auto& nodes) { return convert_each(nodes, id_or_zero); };
    return Record::to_cbor(
        {{"generator", contents.asset.generator},
         {"copyright", contents.asset.copyright},
         {"extensions", contents.asset.extensions},
         {"scenes", contents.asset.scenes},
         {"warnings", contents.warnings},
         {"looks", convert_each(contents.looks, [&](const Look& look) { return record_of(look, objects); })},
         {"uses_default_look", contents.uses_default_look},
         {"parts", convert_each(contents.parts, record)},
         {"cameras", ids(contents.cameras)},
         {"lights", ids(contents.lights)},
         {"variants", contents.variants},
         {"clips", convert_each(contents.clips, record)},
         {"groups", convert_each(contents.groups, ids)},
         {"variant", record_of(contents.variant)},
         {"posed_clips", contents.posed_clips}});
}

std::shared_ptr<Model> detail::model_from_bytes(std::span<const std::uint8_t> bytes,
                                                const ObjectTable& objects, const gltf::NodeOf& node_of) {
    using namespace gltf;
    const Record record = Record::from_cbor(bytes.begin(), bytes.end());
    const auto group_in = [&](const Record& ids) {
        return convert_each(ids, [&](const Record& id) { return std::weak_ptr(node_of(id)); });
    };
    return std::make_shared<Model>(
        "", std::make_unique<Contents>(
                Contents{.asset = {record.at("generator"), record.at("copyright"), record.at("extensions"),
                                   record.at("scenes")},
                         .warnings = record.at("warnings"),
                         .looks = convert_each(record.at("looks"),
                                               [&](const Record& look) { return look_in(look, objects); }),
                         .uses_default_look = record.at("uses_default_look"),
                         .parts = convert_each(record.at("parts"),
                                               [&](const Record& part) { return part_in(part, node_of); }),
                         .cameras = nodes_in<Camera>(record.at("cameras"), node_of),
                         .lights = nodes_in<Light>(record.at("lights"), node_of),
                         .variants = record.at("variants"),
                         .clips = convert_each(record.at("clips"), clip_in),
                         .groups = convert_each(record.at("groups"), group_in),
                         .variant = index_in(record.at("variant")),
                         .posed_clips = posed_clips_in(record)}));
}

} // namespace burnish
