// The 3MF Core Specification, and its Production Extension.
#include "import/three_mf.hpp"

#include "import/headers.hpp"
#include "import/zip.hpp"

#include <burnish/core/detail/files.hpp>

#include <array>
#include <ranges>
#include <set>

namespace burnish::gltf {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// An attribute of the tag that `xml` starts in, or an empty text.
std::string_view attribute_of(std::string_view xml, std::string_view name) {
    const std::string_view tag = xml.substr(0, xml.find('>'));
    for (std::size_t at = 1; (at = tag.find(name, at)) != nowhere; ++at) {
        const std::size_t quote = tag.find_first_not_of(" =", at + name.size());
        if (tag[at - 1] <= ' ' && quote != nowhere && (tag[quote] == '"' || tag[quote] == '\'')) {
            return tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1);
        }
    }
    return {};
}

float unit_of(std::string_view xml) {
    constexpr std::array<std::pair<std::string_view, float>, 5> units{
        {{"micron", 1e-6f}, {"centimeter", 0.01f}, {"inch", 0.0254f}, {"foot", 0.3048f}, {"meter", 1}}};
    const std::string_view name = attribute_of(xml.substr(std::min(xml.find("<model"), xml.size())), "unit");
    const auto* found = std::ranges::find(units, name, [](const auto& unit) { return unit.first; });
    return found == units.end() ? 0.001f : found->second;
}

/// What lies between the tags of the element `resources`.
std::string_view resources_of(std::string_view xml) {
    const std::size_t open = xml.find('>', xml.find("<resources"));
    const std::size_t close = xml.rfind("</resources");
    return close != nowhere && open < close ? xml.substr(open + 1, close - open - 1) : xml.substr(0, 0);
}

/// An object's id need be unique only in its part. Slicers number them through all parts.
void require_unique_objects(std::string_view xml) {
    std::set<std::string_view> ids;
    for (std::size_t at = 0; (at = xml.find("<object ", at)) != nowhere; at = xml.find('>', at)) {
        if (!ids.insert(attribute_of(xml.substr(at), "id")).second) {
            throw LoadError(
                "its parts give two objects one id, which cannot be read: export it as a plain 3MF");
        }
    }
}

/// The root part is the one that builds anything. The resources of the others go before its own.
std::string merge_parts(ZipFiles parts) {
    const auto root =
        std::ranges::find_if(parts, [](const auto& part) { return part.second.find("<item") != nowhere; });
    if (root == parts.end()) {
        throw LoadError("it holds no 3MF model with anything to build");
    }
    std::string xml = std::move(parts.extract(root).mapped());
    std::string others;
    for (const std::string& part : parts | std::views::values) {
        others += resources_of(part);
    }
    if (!others.empty()) {
        require_unique_objects(xml.insert(resources_of(xml).data() - xml.data(), others));
    }
    return xml;
}

} // namespace

Repacked3mf repack_3mf(Bytes file, LoadBudget& budget) {
    const auto is_model = [&](const std::string& name, std::uint64_t size) {
        const bool wanted = detail::lower_case_suffix(name) == ".model";
        budget.decoded_bytes.take(wanted ? parser_bytes(size) : 0, "the inflated archive");
        return wanted;
    };
    ZipFiles files{
        {"_rels/.rels",
         R"(<Relationships><Relationship Id="a" Target="/3D/3dmodel.model" )"
         R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"}};
    const float unit = unit_of(files["3D/3dmodel.model"] = merge_parts(read_zip(file, is_model)));
    return {write_zip(files), unit};
}

} // namespace burnish::gltf
