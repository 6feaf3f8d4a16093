#include <burnish/core/detail/require.hpp>
#include <burnish/core/mesh.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <numbers>

namespace burnish {
namespace {

using detail::require_positive;

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

/// Builds a mesh from parametric patches. Each is a function of (u, v), with u to the right and v downward as
/// seen from outside.
class ShapeBuilder {
public:
    ShapeBuilder& patch(int columns, int rows, const std::function<Vertex(glm::vec2)>& surface) {
        const auto first = static_cast<std::uint32_t>(positions_.size());
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) {
                const Vertex vertex = surface(glm::vec2(column, row) / glm::vec2(columns, rows));
                positions_.push_back(vertex.position);
                normals_.push_back(vertex.normal);
                uvs_.push_back(vertex.uv);
            }
        }
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const std::uint32_t top = first + row * (columns + 1) + column;
                const std::uint32_t bottom = top + columns + 1;
                triangle(top, bottom, top + 1);
                triangle(top + 1, bottom, bottom + 1);
            }
        }
        return *this;
    }

    std::shared_ptr<Mesh> finish() {
        return Mesh::create({.positions = std::move(positions_),
                             .indices = std::move(indices_),
                             .normals = std::move(normals_),
                             .uvs = {{.coordinates = std::move(uvs_)}}});
    }

private:
    /// Skips degenerate triangles, such as those at a pole.
    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (positions_[a] != positions_[b] && positions_[b] != positions_[c] &&
            positions_[c] != positions_[a]) {
            indices_.insert(indices_.end(), {a, b, c});
        }
    }

    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> normals_;
    std::vector<glm::vec2> uvs_;
    std::vector<std::uint32_t> indices_;
};

void require_count(std::string_view name, int count, int min_count) {
    constexpr int max_count = 4096;
    if (count < min_count || count > max_count) {
        throw std::invalid_argument(
            fmt::format("{} must be from {} to {}, not {}", name, min_count, max_count, count));
    }
}

/// Cosine and sine of a fraction of a turn, exactly 0 on the axes so that seams and poles close.
glm::vec2 circle(float turns) {
    const double angle = 2 * std::numbers::pi * turns;
    const auto clean = [](double value) { return std::abs(value) < 1e-12 ? 0.0 : value; };
    return {clean(std::cos(angle)), clean(std::sin(angle))};
}

/// The horizontal direction at `u`. The seam is at the back, so the middle of a texture faces +Z.
glm::vec3 outward(float u) {
    const glm::vec2 turn = circle(u - 0.5f);
    return {turn.y, 0, turn.x};
}

constexpr glm::vec3 y_axis{0, 1, 0};

/// A disc at height `y` that faces away from the origin, with its texture laid flat on it.
void add_cap(ShapeBuilder& builder, float radius, float y, int segments) {
    const float side = y > 0 ? 1 : -1;
    builder.patch(segments, 1, [&](glm::vec2 at) {
        const glm::vec3 unit = outward(at.x) * (y > 0 ? at.y : 1 - at.y);
        return Vertex{unit * radius + y_axis * y, y_axis * side,
                      glm::vec2(unit.x, unit.z * side) * 0.5f + 0.5f};
    });
}

} // namespace

std::shared_ptr<Mesh> Mesh::box(const glm::vec3& size) {
    for (const float side : detail::floats_of(size)) {
        require_positive("size", side);
    }
    struct Face {
        glm::vec3 normal;
        glm::vec3 down;
    };
    const std::array<Face, 6> faces{{{{1, 0, 0}, -y_axis},
                                     {{-1, 0, 0}, -y_axis},
                                     {y_axis, {0, 0, 1}},
                                     {-y_axis, {0, 0, -1}},
                                     {{0, 0, 1}, -y_axis},
                                     {{0, 0, -1}, -y_axis}}};
    ShapeBuilder builder;
    for (const Face& face : faces) {
        const glm::vec3 right = glm::cross(face.normal, face.down);
        builder.patch(1, 1, [&](glm::vec2 uv) {
            return Vertex{(face.normal * 0.5f + right * (uv.x - 0.5f) + face.down * (uv.y - 0.5f)) * size,
                          face.normal, uv};
        });
    }
    return builder.finish();
}

std::shared_ptr<Mesh> Mesh::sphere(float radius, int segments, int rings) {
    require_positive("radius", radius);
    require_count("segments", segments, 3);
    rings = rings == 0 ? (segments + 1) / 2 : rings;
    require_count("rings", rings, 2);
    const auto surface = [&](glm::vec2 uv) {
        const glm::vec2 polar = circle(uv.y / 2);
        const glm::vec3 normal = outward(uv.x) * polar.y + y_axis * polar.x;
        return Vertex{normal * radius, normal, uv};
    };
    return ShapeBuilder().patch(segments, rings, surface).finish();
}

std::shared_ptr<Mesh> Mesh::plane(const glm::vec2& size, int segments) {
    for (const float side : detail::floats_of(size)) {
        require_positive("size", side);
    }
    require_count("segments", segments, 1);
    const auto surface = [&](glm::vec2 uv) {
        return Vertex{{(uv.x - 0.5f) * size.x, 0, (uv.y - 0.5f) * size.y}, y_axis, uv};
    };
    return ShapeBuilder().patch(segments, segments, surface).finish();
}

std::shared_ptr<Mesh> Mesh::cylinder(float radius, float height, int segments) {
    require_positive("radius", radius);
    require_positive("height", height);
    require_count("segments", segments, 3);
    ShapeBuilder builder;
    builder.patch(segments, 1, [&](glm::vec2 uv) {
        return Vertex{outward(uv.x) * radius + y_axis * (height * (0.5f - uv.y)), outward(uv.x), uv};
    });
    add_cap(builder, radius, height / 2, segments);
    add_cap(builder, radius, -height / 2, segments);
    return builder.finish();
}

std::shared_ptr<Mesh> Mesh::capsule(float radius, float height, int segments) {
    require_positive("radius", radius);
    detail::require(require_positive("height", height) >= 2 * radius,
                    fmt::format("a capsule's height includes its ends, and so must be at least {}, not {}",
                                2 * radius, height));
    require_count("segments", segments, 3);
    const int rings = (segments + 3) / 4; // Of each end.
    const float half_side = height / 2 - radius;
    const float arc = std::numbers::pi_v<float> * radius;
    const auto surface = [&](glm::vec2 uv) {
        const auto row = static_cast<int>(std::lround(uv.y * static_cast<float>(2 * rings + 1)));
        const bool is_upper = row <= rings;
        const float share = static_cast<float>(is_upper ? row : row - 1) / static_cast<float>(2 * rings);
        const glm::vec2 polar = circle(share / 2);
        const glm::vec3 normal = outward(uv.x) * polar.y + y_axis * polar.x;
        return Vertex{normal * radius + y_axis * (is_upper ? half_side : -half_side),
                      normal,
                      {uv.x, (share * arc + (is_upper ? 0 : 2 * half_side)) / (arc + 2 * half_side)}};
    };
    return ShapeBuilder().patch(segments, 2 * rings + 1, surface).finish();
}

std::shared_ptr<Mesh> Mesh::cone(float radius, float height, int segments) {
    require_positive("radius", radius);
    require_positive("height", height);
    require_count("segments", segments, 3);
    constexpr int rows = 8; // With one row, normals would be smeared from the tip down the whole side.
    ShapeBuilder builder;
    builder.patch(segments, rows, [&](glm::vec2 uv) {
        return Vertex{outward(uv.x) * (radius * uv.y) + y_axis * (height * (0.5f - uv.y)),
                      glm::normalize(outward(uv.x) * height + y_axis * radius), uv};
    });
    add_cap(builder, radius, -height / 2, segments);
    return builder.finish();
}

std::shared_ptr<Mesh> Mesh::torus(float radius, float tube_radius, int segments) {
    require_positive("radius", radius);
    require_positive("tube_radius", tube_radius);
    require_count("segments", segments, 3);
    const auto surface = [&](glm::vec2 uv) {
        const glm::vec2 tube = circle(0.5f - uv.y);
        const glm::vec3 normal = outward(uv.x) * tube.x + y_axis * tube.y;
        return Vertex{outward(uv.x) * radius + normal * tube_radius, normal, uv};
    };
    return ShapeBuilder().patch(segments, std::max(segments / 2, 3), surface).finish();
}

} // namespace burnish
