/// JSON serialisers for the parts of a material file. Readers throw standard exceptions, which
/// `as_load_error` turns into `LoadError`.
#pragma once

#include <burnish/core/errors.hpp>
#include <burnish/shading/detail/state_text.hpp>
#include <burnish/shading/effect_attrib.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace burnish::serializers {

using Json = nlohmann::json;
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

/// Reads an integer. 4.0 counts as 4.
int whole(const Json& number);

template <class T>
const std::shared_ptr<T>& object_at(const std::vector<std::shared_ptr<T>>& objects, const Json& number) {
    if (whole(number) < 0 || whole(number) >= std::ssize(objects)) {
        throw LoadError("it names a texture, material or effect that it does not hold");
    }
    return objects[whole(number)];
}

template <NamedEnum E> E choice(const Json& object, const char* key, E otherwise) {
    return object.contains(key) ? from_string<E>(object[key].get<std::string>()) : otherwise;
}

/// A member that may be absent, and is else of the same type as `empty`.
const Json& member(const Json& object, const char* key, const Json& empty);
// NOLINTBEGIN(bugprone-throwing-static-initialization): they take a few bytes
inline const Json no_items = Json::array();
inline const Json no_members = Json::object();
// NOLINTEND(bugprone-throwing-static-initialization)

/// Writes each float in its shortest round-trip digits: one as a number, and several as an array.
Json write_floats(std::span<const float> values);
void read_floats(const Json& json, std::span<float> values);

Json write_texture(const Texture& texture);
/// `budget` is the bytes of pixels that may still be decoded.
std::shared_ptr<Texture> read_texture(const Json& json, std::uint64_t& budget);
Json write_material(const PbrMaterial& material);
std::shared_ptr<PbrMaterial> read_material(const Json& json);
Json write_effect(const Effect& effect, ObjectTable& objects);
std::shared_ptr<Effect> read_effect(const Json& json, const ObjectTable& objects);
Json write_values(const ParamValues& values, ObjectTable& objects);
ParamValues read_values(const Json& json, const Effect& effect, const ObjectTable& objects);
Json write_state(const RenderState& state, ObjectTable& objects);
RenderState read_state(const Json& json, const ObjectTable& objects, bool is_shell = false);

} // namespace burnish::serializers
