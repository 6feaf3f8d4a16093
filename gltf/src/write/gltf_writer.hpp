#pragma once

#include "check/document.hpp"

#include <nlohmann/json.hpp>

#include <set>
#include <span>

namespace burnish::gltf {

using Json = nlohmann::json;

/// The value at a JSON pointer. Missing objects along the path are created.
inline Json& at_pointer(Json& json, std::string_view pointer) {
    return json[Json::json_pointer(std::string(pointer))];
}

/// A number alone, or an array of several, each in the fewest digits that keep its value.
Json to_json(std::span<const float> numbers, bool always_array = false);

/// Gives an element the member `extras`, if its source has any.
inline void write_extras(const HasExtras& source, Json& element) {
    if (!source.get_extras().empty()) {
        element["extras"] = Json::parse(source.get_extras());
    }
}

enum class ViewTarget : std::uint16_t { NONE = 0, VERTICES = 34962, INDICES = 34963 };

/// Accumulates a glTF file: its JSON, its one buffer, and warnings about what glTF cannot hold.
class GltfWriter {
public:
    /// Appends to the array at a pointer such as "/nodes".
    Index append(std::string_view array, Json element);
    /// As `append`, but returns the index of an equal element if one was interned before.
    Index intern(std::string_view array, Json element);
    Json& at(std::string_view pointer) { return at_pointer(json_, pointer); }

    Index add_view(std::span<const std::byte> bytes, ViewTarget target = ViewTarget::NONE);
    /// With no bytes, the accessor holds zeros. `with_bounds` adds the min and max that glTF requires for
    /// positions and times, which are floats.
    Index add_accessor(std::span<const std::byte> bytes, const Format& format, std::size_t count,
                       ViewTarget target, bool with_bounds = false);

    /// Adds to extensionsRequired. extensionsUsed is collected from the JSON automatically.
    void require_extension(std::string_view name) { required_.emplace(name); }
    /// Warns that glTF cannot hold `what`, once for each kind, naming the first node that had it.
    void warn_of_loss(const Node& node, std::string_view what);
    const std::vector<std::string>& get_warnings() const { return warnings_; }

    std::vector<std::byte> finish_glb();
    std::string finish_gltf();
    /// The JSON, and the bytes of its one buffer.
    std::pair<Json, std::vector<std::byte>> finish_in_memory() &&;

private:
    std::string dump(int indent);

    Json json_ = Json::object();
    std::vector<std::byte> binary_;
    std::map<std::string, Index> interned_;
    std::set<std::string> required_;
    std::set<std::string, std::less<>> losses_;
    std::vector<std::string> warnings_;
};

} // namespace burnish::gltf
