/// JSON serialisers for the parts of a material file. Each reader of an object is called through
/// `JsonValue::read_object`, so that its faults name their member.
#pragma once

#include "files/json_value.hpp"

#include <burnish/shading/detail/state_text.hpp>
#include <burnish/shading/effect_attrib.hpp>

#include <algorithm>

namespace burnish::serializers {

using detail::ObjectTable;

/// The object's index in the table, to which it is appended if it is new.
template <class T>
std::size_t intern(std::vector<std::shared_ptr<T>>& objects, const std::shared_ptr<T>& object) {
    const auto number = static_cast<std::size_t>(std::ranges::find(objects, object) - objects.begin());
    if (number == objects.size()) {
        objects.push_back(object);
    }
    return number;
}

template <class T>
const std::shared_ptr<T>& object_at(const std::vector<std::shared_ptr<T>>& objects, const JsonValue& number) {
    if (number.whole() < 0 || number.whole() >= std::ssize(objects)) {
        number.fail("it names a texture, material or effect that the file does not hold");
    }
    return objects[number.whole()];
}

// NOLINTBEGIN(bugprone-throwing-static-initialization): they take a few bytes
inline const Json no_items = Json::array();
inline const Json no_members = Json::object();
// NOLINTEND(bugprone-throwing-static-initialization)

/// Writes each float in its shortest round-trip digits: one as a number, and several as an array.
Json write_floats(std::span<const float> values);

Json write_texture(const Texture& texture);
/// `budget` is the bytes of pixels that may still be decoded.
std::shared_ptr<Texture> read_texture(const JsonValue& json, std::uint64_t& budget);
Json write_material(const PbrMaterial& material);
std::shared_ptr<PbrMaterial> read_material(const JsonValue& json);
Json write_effect(const Effect& effect, ObjectTable& objects);
std::shared_ptr<Effect> read_effect(const JsonValue& json, const ObjectTable& objects);
Json write_values(const ParamValues& values, ObjectTable& objects);
ParamValues read_values(const JsonValue& json, const Effect& effect, const ObjectTable& objects);
Json write_state(const RenderState& state, ObjectTable& objects);
RenderState read_state(const JsonValue& json, const ObjectTable& objects, bool is_shell = false);

} // namespace burnish::serializers
