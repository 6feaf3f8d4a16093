#include <burnish/core/mesh.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/detail/scans.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace burnish {
namespace {

template <class T>
void check_length(std::string_view name, const SharedArray<T>& values, std::size_t vertices) {
    if (values.size() != vertices) {
        throw std::invalid_argument(
            fmt::format("{} has {} entries for {} positions", name, values.size(), vertices));
    }
}

template <class T>
void check_optional(std::string_view name, const SharedArray<T>& values, std::size_t vertices) {
    if (!values) {
        return;
    }
    check_length(name, values, vertices);
    const std::span floats(reinterpret_cast<const float*>(values.data()), values.size() * T::length());
    detail::require_all_within(name, floats, -detail::unbounded, detail::unbounded);
}

void check_elements(const MeshData& data) {
    constexpr std::size_t max_count = std::numeric_limits<std::int32_t>::max(); // What one draw call takes.
    detail::require(data.positions.size() <= max_count && data.indices.size() <= max_count,
                    "the mesh is too large to draw");
    if (!data.indices.empty()) {
        if (const std::uint32_t highest = detail::highest_of(data.indices.span());
            highest >= data.positions.size()) {
            throw std::invalid_argument(
                fmt::format("indices holds {}, but there are {} positions", highest, data.positions.size()));
        }
    }
    const std::size_t count = data.element_count();
    if ((data.mode == PrimitiveMode::TRIANGLES && count % 3 != 0) ||
        (data.mode == PrimitiveMode::LINES && count % 2 != 0)) {
        throw std::invalid_argument(fmt::format("{} {} do not make whole {}", count,
                                                data.indices ? "indices" : "positions",
                                                to_string(data.mode)));
    }
}

void check(const MeshData& data) {
    const std::size_t vertices = data.positions.size();
    check_elements(data);
    check_optional("positions", data.positions, vertices);
    check_optional("normals", data.normals, vertices);
    check_optional("colors", data.colors, vertices);
    check_optional("tangents", data.tangents, vertices);
    for (const UvSet& set : data.uvs) {
        check_length("uvs", set.coordinates, vertices);
        check_optional("uvs", set.coordinates, vertices);
    }
    for (const JointSet& set : data.joint_sets) {
        check_length("joints", set.joints, vertices);
        check_length("weights", set.weights, vertices);
        check_optional("weights", set.weights, vertices);
    }
    for (const MorphTarget& target : data.morph_targets) {
        check_optional("a morph target's positions", target.positions, vertices);
        check_optional("a morph target's normals", target.normals, vertices);
        check_optional("a morph target's tangents", target.tangents, vertices);
    }
}

MeshBounds measure(const MeshData& data) {
    MeshBounds bounds{.rest = Bounds::of(data.positions.span()), .morph_offsets = {}, .joints = {}};
    for (const MorphTarget& target : data.morph_targets) {
        bounds.morph_offsets.push_back(Bounds::of(target.positions.span()));
    }
    for (const JointSet& set : data.joint_sets) {
        for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                if (set.weights[vertex][i] == 0) {
                    continue;
                }
                const std::size_t joint = set.joints[vertex][i];
                bounds.joints.resize(std::max(bounds.joints.size(), joint + 1));
                bounds.joints[joint].extend({data.positions[vertex], data.positions[vertex]});
            }
        }
    }
    return bounds;
}

} // namespace

std::size_t MeshData::triangle_count() const {
    if (mode == PrimitiveMode::TRIANGLES) {
        return element_count() / 3;
    }
    return has_faces() && element_count() >= 3 ? element_count() - 2 : 0;
}

std::vector<std::uint32_t> MeshData::triangle_list() const {
    std::vector<std::uint32_t> list;
    list.reserve(triangle_count() * 3);
    const auto emit = [&](std::initializer_list<std::size_t> elements) {
        for (const std::size_t at : elements) {
            list.push_back(indices ? indices[at] : static_cast<std::uint32_t>(at));
        }
    };
    for (std::size_t i = 0, count = triangle_count(); i < count; ++i) { // glTF 2.0, section 3.7.2.1.
        switch (mode) {
        case PrimitiveMode::TRIANGLE_STRIP: emit({i, i + 1 + i % 2, i + 2 - i % 2}); break;
        case PrimitiveMode::TRIANGLE_FAN: emit({i + 1, i + 2, 0}); break;
        default: emit({3 * i, 3 * i + 1, 3 * i + 2});
        }
    }
    return list;
}

std::shared_ptr<Mesh> Mesh::create(MeshData data) {
    std::shared_ptr<Mesh> mesh(new Mesh);
    mesh->update(std::move(data));
    return mesh;
}

std::shared_ptr<Mesh> Mesh::derive(MeshData data) const {
    std::shared_ptr<Mesh> mesh = create(std::move(data));
    mesh->copy_extras(*this);
    return mesh;
}

Mesh& Mesh::update(MeshData data) {
    check(data);
    bounds_ = std::make_shared<const MeshBounds>(measure(data));
    was_updated_ = data_ != nullptr;
    data_ = std::make_shared<const MeshData>(std::move(data));
    touch();
    return *this;
}

std::shared_ptr<Mesh> Mesh::clone() const {
    std::shared_ptr<Mesh> copy(new Mesh);
    copy->data_ = data_;
    copy->bounds_ = bounds_;
    copy->copy_extras(*this);
    return copy;
}

} // namespace burnish
