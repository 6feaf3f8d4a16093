#pragma once

#include "check/document.hpp"

#include <nlohmann/json.hpp>

#include <set>
#include <span>

namespace burnish::gltf {

using Json = nlohmann::json;

/// Makes the objects on the way there.
inline Json& at_pointer(Json& json, std::string_view pointer) {
    return json[Json::json_pointer(std::string(pointer))];
}

/// A number alone, or an array of several, each in the fewest digits that keep its value.
Json to_json(std::span<const float> numbers, bool always_array = false);

enum class ViewTarget : std::uint16_t { NONE = 0, VERTICES = 34962, INDICES = 34963 };

/// A glTF file as it is being written: its JSON, its one buffer, and what was lost on the way.
class GltfWriter {
public:
    /// Appends to the array at a pointer such as "/nodes".
    Index append(std::string_view array, Json element);
    /// As `append`, unless an equal element was added this way.
    Index intern(std::string_view array, Json element);
    Json& at(std::string_view pointer) { return at_pointer(json_, pointer); }

    Index add_view(std::span<const std::byte> bytes, ViewTarget target = ViewTarget::NONE);
    /// Without bytes, it holds zeros. glTF wants the bounds of positions and times, which are floats.
    Index add_accessor(std::span<const std::byte> bytes, const Format& format, std::size_t count,
                       ViewTarget target, bool with_bounds = false);

    /// Extensions in the JSON are found by themselves. This one the file cannot be drawn without.
    void require_extension(std::string_view name) { required_.emplace(name); }
    /// Each kind of loss is told once, with the first node that had it.
    void warn_of_loss(const Node& node, std::string_view what);
    const std::vector<std::string>& get_warnings() const { return warnings_; }

    std::vector<std::byte> finish_glb();
    std::string finish_gltf();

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
