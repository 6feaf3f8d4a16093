#include "import/geometry.hpp"

#include "import/crease_normals.hpp"

#include <burnish/core/color.hpp>
#include <burnish/core/detail/gather.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <glm/glm.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace burnish::gltf {
namespace {

/// Below the 45 degrees of a chamfer, and above the 36 of a ten-sided cylinder.
constexpr float crease_degrees = 40;

template <class Source, class Convert>
auto converted(const Source* values, std::size_t count, Convert convert) {
    using T = std::invoke_result_t<Convert, const Source&>;
    std::vector<T> result(values ? count : 0);
    std::ranges::transform(std::span(values, result.size()), result.begin(), convert);
    return values ? SharedArray<T>(std::move(result)) : SharedArray<T>();
}

SharedArray<glm::vec3> vectors_of(const aiVector3D* values, std::size_t count) {
    return converted(values, count, [](const aiVector3D& value) { return to_glm(value) + 0.0f; }); // -0 is 0.
}

/// These formats store colours as sRGB, and the text ones from 0 to 1 or to 255. A black set is an unused
/// one.
SharedArray<glm::vec4> colors_of(const aiMesh& mesh) {
    float highest = 0;
    for (const aiColor4D& color : std::span(mesh.mColors[0], mesh.mColors[0] ? mesh.mNumVertices : 0)) {
        highest = std::max({highest, color.r, color.g, color.b});
    }
    const float white = highest > 1.5f ? 255 : 1;
    return converted(highest > 0 ? mesh.mColors[0] : nullptr, mesh.mNumVertices, [&](const aiColor4D& color) {
        return glm::vec4(srgb_to_linear(color.r / white), srgb_to_linear(color.g / white),
                         srgb_to_linear(color.b / white), 1);
    });
}

std::vector<JointSet> joint_sets_of(const aiMesh& mesh) {
    constexpr std::size_t max_influences = 16;
    if (mesh.mNumBones == 0) {
        return {};
    }
    if (mesh.mNumBones >= UINT16_MAX) {
        throw LoadError(fmt::format("a mesh has {} bones, and at most 65534 can be read", mesh.mNumBones));
    }
    std::vector<std::vector<std::pair<float, std::uint16_t>>> influences(mesh.mNumVertices);
    std::size_t most = 1;
    for (std::uint16_t joint = 0; const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        for (const aiVertexWeight& weight :
             std::span(bone->mWeights, bone->mWeights ? bone->mNumWeights : 0)) {
            if (weight.mVertexId < influences.size() && weight.mWeight > 0) {
                influences[weight.mVertexId].emplace_back(weight.mWeight, joint);
                most = std::max(most, std::min(influences[weight.mVertexId].size(), max_influences));
            }
        }
        ++joint;
    }
    for (auto& list : influences) {
        std::ranges::sort(list, std::greater());
        list.resize((most + 3) / 4 * 4);
        list[0] = list[0].first > 0 ? list[0] : std::pair(1.0f, static_cast<std::uint16_t>(mesh.mNumBones));
    }
    std::vector<JointSet> sets;
    for (std::size_t i = 0; i < most; i += 4) {
        const auto joints = [i](const decltype(influences)::value_type& of) {
            return glm::u16vec4(of[i].second, of[i + 1].second, of[i + 2].second, of[i + 3].second);
        };
        const auto weights = [i](const decltype(influences)::value_type& of) {
            return glm::vec4(of[i].first, of[i + 1].first, of[i + 2].first, of[i + 3].first);
        };
        sets.push_back({converted(influences.data(), influences.size(), joints),
                        converted(influences.data(), influences.size(), weights)});
    }
    return sets;
}

/// assimp's morph targets are whole shapes, and glTF's are offsets.
SharedArray<glm::vec3> offsets_of(const aiVector3D* shape, const SharedArray<glm::vec3>& base) {
    return converted(base ? shape : nullptr, base.size(),
                     [&](const aiVector3D& value) { return to_glm(value) - base[&value - shape]; });
}

MeshData vertices_of(const aiMesh& mesh, ImportFormat format) {
    const std::size_t count = mesh.mNumVertices;
    // An STL's normals are those of its facets, and so say nothing of what is curved.
    MeshData data{.positions = vectors_of(mesh.mVertices, count),
                  .normals = vectors_of(format == ImportFormat::STL ? nullptr : mesh.mNormals, count),
                  .colors = colors_of(mesh),
                  .joint_sets = joint_sets_of(mesh)};
    for (const aiVector3D* uvs : std::span(mesh.mTextureCoords).first(4)) {
        if (uvs) { // V runs up in these formats, and down in glTF.
            data.uvs.push_back(
                {converted(uvs, count, [](const aiVector3D& uv) { return glm::vec2(uv.x, 1 - uv.y); })});
        }
    }
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        data.morph_targets.push_back(shape->mNumVertices != count
                                         ? MorphTarget()
                                         : MorphTarget{offsets_of(shape->mVertices, data.positions),
                                                       offsets_of(shape->mNormals, data.normals)});
    }
    return data;
}

template <class T> void add_stream(std::vector<meshopt_Stream>& streams, std::span<const T> values) {
    if (!values.empty()) {
        streams.push_back({values.data(), sizeof(T), sizeof(T)});
    }
}

struct Welded {
    std::vector<std::uint32_t> corners; ///< Renumbered.
    std::vector<std::uint32_t> sources; ///< The old number of each vertex that is left.
};

/// Merges the vertices that are equal in all streams, and drops those that no corner names.
Welded weld_streams(const std::vector<meshopt_Stream>& streams, std::vector<std::uint32_t> corners,
                    std::size_t vertices) {
    const std::size_t count = corners.size();
    while (corners.size() % 3 != 0) { // meshoptimizer takes only whole triangles.
        corners.push_back(corners.back());
    }
    std::vector<std::uint32_t> numbers(vertices);
    std::vector<std::uint32_t> sources(meshopt_generateVertexRemapMulti(
        numbers.data(), corners.data(), corners.size(), vertices, streams.data(), streams.size()));
    corners.resize(count);
    for (std::uint32_t& corner : corners) {
        sources[numbers[corner]] = corner;
        corner = numbers[corner];
    }
    return {std::move(corners), std::move(sources)};
}

std::vector<std::uint32_t> numbers_below(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

/// assimp gives most formats a vertex for each corner. Morphed ones are left so, as their targets may differ.
MeshData with_corners(const MeshData& all, std::vector<std::uint32_t> corners, PrimitiveMode mode) {
    std::vector<meshopt_Stream> streams;
    const std::vector<std::uint32_t> identities =
        numbers_below(all.morph_targets.empty() ? 0 : all.positions.size());
    add_stream(streams, std::span(identities));
    add_stream(streams, all.positions.span());
    add_stream(streams, all.normals.span());
    add_stream(streams, all.colors.span());
    for (const UvSet& set : all.uvs) {
        add_stream(streams, set.coordinates.span());
    }
    for (const JointSet& set : all.joint_sets) {
        add_stream(streams, set.joints.span());
        add_stream(streams, set.weights.span());
    }
    Welded welded = weld_streams(streams, std::move(corners), all.positions.size());
    MeshData data = detail::gather_vertices(all, welded.sources);
    data.indices = std::move(welded.corners);
    data.mode = mode;
    return data;
}

bool is_usable_normal(const glm::vec3& normal) { return std::isnormal(glm::dot(normal, normal)); }

/// Gives the corners that have no normal those of `crease_normals`.
MeshData with_normals(const MeshData& data) {
    if (data.normals && std::ranges::all_of(data.normals, is_usable_normal)) {
        return data;
    }
    std::vector<glm::vec3> normals =
        crease_normals(data.positions.span(), data.indices.span(), crease_degrees);
    for (std::size_t corner = 0; data.normals && corner < normals.size(); ++corner) {
        const glm::vec3& given = data.normals[data.indices[corner]];
        normals[corner] = is_usable_normal(given) ? given : normals[corner];
    }
    std::vector<meshopt_Stream> streams;
    add_stream(streams, data.indices.span());
    add_stream<glm::vec3>(streams, normals);
    Welded welded = weld_streams(streams, numbers_below(normals.size()), normals.size());
    const auto of_corners = [&](const auto& values) {
        return converted(welded.sources.data(), welded.sources.size(),
                         [&](std::uint32_t corner) { return values[corner]; });
    };
    MeshData result = detail::gather_vertices(data, of_corners(data.indices).span());
    result.normals = of_corners(normals);
    result.indices = std::move(welded.corners);
    return result;
}

/// A back face is lit with its normal reversed, so a triangle that is wound against its normals would be
/// dark.
void wind_as_normals(const MeshData& data, std::vector<std::uint32_t>& corners) {
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const auto [a, b, c] = std::array{corners[i], corners[i + 1], corners[i + 2]};
        const glm::vec3 face =
            glm::cross(data.positions[b] - data.positions[a], data.positions[c] - data.positions[a]);
        if (glm::dot(face, data.normals[a] + data.normals[b] + data.normals[c]) < 0) {
            std::swap(corners[i + 1], corners[i + 2]);
        }
    }
}

} // namespace

std::vector<MeshData> convert_geometry(const aiMesh& mesh, ImportFormat format, bool double_sided) {
    MeshData all = vertices_of(mesh, format);
    std::vector<std::uint32_t> triangles;
    std::vector<std::uint32_t> lines;
    std::vector<std::uint32_t> points = numbers_below(mesh.mNumFaces == 0 ? mesh.mNumVertices : 0);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices >= 1 && face.mNumIndices <= 3) {
            std::vector<std::uint32_t>& list =
                *std::array{&points, &lines, &triangles}.at(face.mNumIndices - 1);
            list.insert(list.end(), face.mIndices, face.mIndices + face.mNumIndices);
        }
    }
    std::vector<MeshData> parts;
    if (!triangles.empty()) {
        if (all.normals && double_sided) {
            wind_as_normals(all, triangles);
        }
        parts.push_back(with_normals(with_corners(all, std::move(triangles), PrimitiveMode::TRIANGLES)));
    }
    if (!std::ranges::all_of(all.normals, is_usable_normal)) {
        all.normals = {};
    }
    if (!lines.empty()) {
        parts.push_back(with_corners(all, std::move(lines), PrimitiveMode::LINES));
    }
    if (!points.empty()) { // A cloud's points keep their order and number.
        parts.push_back(detail::gather_vertices(all, points));
        parts.back().mode = PrimitiveMode::POINTS;
    }
    return parts;
}

bool has_lost_precision(const MeshData& mesh) {
    const Bounds bounds = Bounds::of(mesh.positions.span());
    const glm::vec3 far = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));
    const float spacing = std::max({far.x, far.y, far.z}) * std::numeric_limits<float>::epsilon();
    // Evenly spread over a surface, vertices lie about this far apart. A pixel of a large picture is the
    // other measure.
    const float diagonal = 2 * glm::length(bounds.half_size());
    const float gap = diagonal / std::sqrt(static_cast<float>(mesh.positions.size()));
    return mesh.positions.size() > 1 && std::isfinite(spacing) &&
           spacing > std::min(gap / 64, diagonal / 2048);
}

} // namespace burnish::gltf
