#include "row_macros.hpp"

#include "defines.hpp"

#include <burnish/shading/detail/row_structs.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

/// Writes the macros of one record. `buffer` is the prefix of the GLSL functions that read its buffer.
template <class Record> class RecordMacros {
public:
    RecordMacros(shaders::Defines& defines, std::string_view name, std::string_view buffer,
                 bool names_words = false)
        : defines_(defines), name_(name), buffer_(buffer), names_words_(names_words) {
        defines[macro_name(name, "rows")] = std::to_string(detail::row_count_of<Record>);
    }

    template <class Member> RecordMacros& add(std::string_view name, Member Record::* member) {
        const Record record{};
        const std::ptrdiff_t bytes = reinterpret_cast<const std::byte*>(&(record.*member)) -
                                     reinterpret_cast<const std::byte*>(&record);
        defines_[macro_name(name_, name) + "(row)"] = read<Member>(bytes / 4);
        if (names_words_) {
            defines_[macro_name(name_, name) + "_WORD"] = std::to_string(bytes / 4);
        }
        return *this;
    }

private:
    /// `word` counts 32-bit numbers from the record's start.
    template <class Member> std::string read(std::ptrdiff_t word) const {
        if constexpr (sizeof(Member) > sizeof(detail::Row)) {
            std::string columns;
            for (int column = 0; column < Member::length(); ++column) {
                columns += (column > 0 ? ", " : "") + read<glm::vec4>(word + std::ptrdiff_t{4} * column);
            }
            return fmt::format("mat{}x4({})", Member::length(), columns);
        } else {
            constexpr bool is_integer = std::is_integral_v<Member> || std::is_same_v<Member, glm::ivec3>;
            return fmt::format("{}_{}((row) + {}).{}", buffer_, is_integer ? "ints" : "floats", word / 4,
                               std::string_view("xyzw").substr(word % 4, sizeof(Member) / 4));
        }
    }

    shaders::Defines& defines_;
    std::string_view name_;
    std::string_view buffer_;
    bool names_words_;
};

} // namespace

shaders::Defines row_macros(bool names_words) {
    using namespace detail;
    shaders::Defines defines;
    RecordMacros<NodeRecord>(defines, "node", "row", names_words)
        .add("matrix", &NodeRecord::matrix)
        .add("material_row", &NodeRecord::material_row)
        .add("is_hidden", &NodeRecord::is_hidden)
        .add("id", &NodeRecord::id)
        .add("label", &NodeRecord::label)
        .add("color_scale", &NodeRecord::color_scale);
    RecordMacros<LightRecord>(defines, "light", "row", names_words)
        .add("power", &LightRecord::power)
        .add("cone_offset", &LightRecord::cone_offset)
        .add("axis", &LightRecord::axis)
        .add("cone_scale", &LightRecord::cone_scale)
        .add("position", &LightRecord::position)
        .add("inverse_range2", &LightRecord::inverse_range2)
        .add("decay", &LightRecord::decay)
        .add("casts_shadow", &LightRecord::casts_shadow);
    RecordMacros<LightGridRecord>(defines, "grid", "table")
        .add("origin", &LightGridRecord::origin)
        .add("cells_per_metre", &LightGridRecord::cells_per_metre)
        .add("size", &LightGridRecord::size)
        .add("first_cell_row", &LightGridRecord::first_cell_row);
    RecordMacros<LightShadowsRecord>(defines, "shadows", "table")
        .add("first_map_row", &LightShadowsRecord::first_map_row)
        .add("map_count", &LightShadowsRecord::map_count)
        .add("ray_slot", &LightShadowsRecord::ray_slot);
    RecordMacros<ShadowMapRecord>(defines, "shadow_map", "table")
        .add("to_clip", &ShadowMapRecord::to_clip)
        .add("eye", &ShadowMapRecord::eye)
        .add("layer", &ShadowMapRecord::layer)
        .add("texel", &ShadowMapRecord::texel);
    return defines;
}

shaders::Defines trace_row_macros() {
    using namespace detail;
    shaders::Defines defines;
    RecordMacros<HitInstanceRecord>(defines, "hit_instance", "instance")
        .add("positions", &HitInstanceRecord::positions)
        .add("normals", &HitInstanceRecord::normals)
        .add("tangents", &HitInstanceRecord::tangents)
        .add("colors", &HitInstanceRecord::colors)
        .add("uvs", &HitInstanceRecord::uvs)
        .add("uv_set_stride", &HitInstanceRecord::uv_set_stride)
        .add("first_index", &HitInstanceRecord::first_index)
        .add("node_row", &HitInstanceRecord::node_row)
        .add("flags", &HitInstanceRecord::flags)
        .add("first_emission", &HitInstanceRecord::first_emission)
        .add("bin", &HitInstanceRecord::bin);
    RecordMacros<EmitterClusterRecord>(defines, "cluster", "emitter")
        .add("centre", &EmitterClusterRecord::centre)
        .add("radius", &EmitterClusterRecord::radius)
        .add("directed_power", &EmitterClusterRecord::directed_power)
        .add("undirected_power", &EmitterClusterRecord::undirected_power);
    RecordMacros<EmitterRecord>(defines, "emitter", "emitter")
        .add("a", &EmitterRecord::a)
        .add("b", &EmitterRecord::b)
        .add("c", &EmitterRecord::c)
        .add("emission_row", &EmitterRecord::emission_row)
        .add("flags", &EmitterRecord::flags);
    return defines;
}

} // namespace burnish
