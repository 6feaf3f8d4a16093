#include "deferred/id_rasterizer.hpp"

#include <cstring>

namespace burnish {
namespace {

/// Pixels from the picture's centre. Within it a float holds 256ths of a pixel, and past it triangles are
/// clipped.
constexpr float guard_band = 16000;

// The bits of a cell. A triangle whose corners share their column or their scanline holds no sample.
constexpr std::uint32_t column_bits = (1U << 17U) - 1;
constexpr std::uint32_t needs_clipping = 1U << 31U;
constexpr std::uint32_t scanline_bits = ~column_bits & ~needs_clipping;

// GCC's and Clang's vector extension. The compilers do not vectorise the projection by themselves.
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
constexpr std::size_t lanes = 4;

/// `std::ceil` is a call on x86-64 without SSE 4.1.
int round_up(double value) {
    constexpr int shift = 1 << 20;
    return shift - static_cast<int>(shift - value);
}

/// From clip space to pixels and depth, for one vertex or several. Pixels are rounded to 256ths, as in
/// OpenGL.
template <class Number>
std::array<Number, 3> project(const std::array<Number, 4>& clip, const glm::vec2& half_size) {
    const auto snap = [](Number pixels) {
        constexpr float shift = 49152; // Around it, floats are a 256th apart.
        return (pixels + shift) - shift;
    };
    const Number reciprocal = 1 / clip[3];
    return {snap(clip[0] * half_size.x * reciprocal) + half_size.x,
            half_size.y - snap(clip[1] * half_size.y * reciprocal), clip[2] * reciprocal};
}

template <class Number>
std::array<Number, 4> transform(const glm::mat4& matrix, Number x, Number y, Number z) {
    const auto row = [&](int i) {
        return (x * matrix[0][i] + y * matrix[1][i]) + (z * matrix[2][i] + matrix[3][i]);
    };
    return {row(0), row(1), row(2), row(3)};
}

Ints truncated_within(Floats values, float limit) {
    const Floats at_least_zero = values > 0 ? values : 0;
    return __builtin_convertvector(at_least_zero < limit ? at_least_zero : limit, Ints);
}

/// A convex polygon in clip space.
struct Polygon {
    std::array<glm::dvec4, 12> corners;
    int count = 0;
};

/// Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974. An edge is always cut from its inner end, so
/// both of its triangles get the same point.
Polygon clip(const Polygon& polygon, const glm::dvec4& plane) {
    Polygon kept;
    for (int i = 0; i < polygon.count && kept.count + 2 <= std::ssize(kept.corners); ++i) {
        glm::dvec4 inner = polygon.corners[i];
        glm::dvec4 outer = polygon.corners[(i + 1) % polygon.count];
        if (glm::dot(inner, plane) >= 0) {
            kept.corners[kept.count++] = inner;
        } else {
            std::swap(inner, outer);
        }
        if (const double in = glm::dot(inner, plane), out = glm::dot(outer, plane); in >= 0 && out < 0) {
            kept.corners[kept.count++] = inner + (outer - inner) * (in / (in - out));
        }
    }
    return kept;
}

/// A triangle's edge, always evaluated from its upper end, so that both of its triangles find the same x on
/// each scanline.
struct Edge {
    Edge(const glm::vec3& upper, const glm::vec3& lower)
        : x(upper.x), y(upper.y),
          slope(lower.y > upper.y ? double{lower.x - upper.x} / (lower.y - upper.y) : 0) {}

    double x_at(double scanline) const { return x + (scanline - y) * slope; }

    double x;
    double y;
    double slope;
};

} // namespace

void IdRasterizer::begin(Size picture, const PixelBand& strip) {
    strip_ = strip;
    half_size_ = 0.5f * glm::vec2(picture.width, picture.height);
    samples_.assign(strip.pixels() * strip.samples, 0);
}

void IdRasterizer::project_all(std::span<const glm::vec3> positions, const glm::mat4& to_clip) {
    cells_.resize(std::max(cells_.size(), positions.size() + lanes));
    for (std::vector<float>& coordinates : on_screen_) {
        coordinates.resize(cells_.size());
    }
    const glm::mat4 matrix = to_clip; // Local copies, which the stores below cannot change.
    const glm::vec2 half_size = half_size_;
    const std::array on_screen{on_screen_[0].data(), on_screen_[1].data(), on_screen_[2].data()};
    std::uint32_t* const cells = cells_.data();
    const auto scale = static_cast<float>(strip_.samples);
    const glm::vec2 end = glm::vec2(strip_.width, strip_.top + strip_.height) * scale + 0.5f;
    const glm::vec2 count = glm::vec2(strip_.width, strip_.height) * scale;
    for (std::size_t first = 0; first < positions.size(); first += lanes) {
        const auto along = [&](int axis) {
            const auto at = [&](std::size_t lane) {
                return positions[std::min(first + lane, positions.size() - 1)][axis];
            };
            return Floats{at(0), at(1), at(2), at(3)};
        };
        const std::array<Floats, 4> clip = transform(matrix, along(0), along(1), along(2));
        const std::array<Floats, 3> place = project(clip, half_size);
        const Floats x = place[0] - half_size.x;
        const Floats y = place[1] - half_size.y;
        const Ints is_inside =
            (x * x + y * y < guard_band * guard_band) & (clip[2] <= clip[3]) & (clip[2] >= 0); // NaN is not.
        const Ints cell = truncated_within(end.x - place[0] * scale, count.x) |
                          truncated_within(end.y - place[1] * scale, count.y) << 17 |
                          (~is_inside & INT32_MIN);
        std::memcpy(cells + first, &cell, sizeof cell);
        for (int axis = 0; axis < 3; ++axis) {
            std::memcpy(on_screen[axis] + first, &place[axis], sizeof(Floats));
        }
    }
}

void IdRasterizer::draw(const MeshData& mesh, const glm::mat4& to_clip, std::uint32_t first_number,
                        bool culls_anticlockwise, bool culls_clockwise) {
    culls_anticlockwise_ = culls_anticlockwise;
    culls_clockwise_ = culls_clockwise;
    std::span<const glm::vec3> positions = mesh.positions.span();
    const std::uint32_t* indices = mesh.indices ? mesh.indices.data() : nullptr;
    if (indices &&
        positions.size() > mesh.indices.size()) { // Primitives often share one large array of positions.
        gathered_.resize(mesh.indices.size());
        std::ranges::transform(mesh.indices, gathered_.begin(),
                               [&](std::uint32_t index) { return positions[index]; });
        positions = gathered_;
        indices = nullptr;
    }
    project_all(positions, to_clip);

    // Most triangles of a dense mesh lie between the samples. They are sifted out without a branch.
    const auto vertices_of = [indices](std::uint32_t triangle) {
        const std::size_t first = std::size_t{3} * triangle;
        return indices ? glm::uvec3(indices[first], indices[first + 1], indices[first + 2])
                       : glm::uvec3(first, first + 1, first + 2);
    };
    const std::uint32_t* cells = cells_.data();
    const auto triangles = static_cast<std::uint32_t>(mesh.triangle_count());
    std::array<std::uint32_t, 256> kept;
    for (std::uint32_t first = 0; first < triangles; first += kept.size()) {
        std::size_t count = 0;
        for (std::uint32_t triangle = first, end = std::min<std::size_t>(first + kept.size(), triangles);
             triangle < end; ++triangle) {
            const glm::uvec3 v = vertices_of(triangle);
            const std::uint32_t differences = (cells[v.x] ^ cells[v.y]) | (cells[v.x] ^ cells[v.z]);
            kept[count] = triangle;
            count += (std::min(differences & column_bits, differences & scanline_bits) |
                      ((cells[v.x] | differences) & needs_clipping)) != 0
                         ? 1
                         : 0;
        }
        for (const std::uint32_t triangle : std::span(kept).first(count)) {
            const glm::uvec3 v = vertices_of(triangle);
            if (((cells[v.x] | cells[v.y] | cells[v.z]) & needs_clipping) == 0) {
                const auto place_of = [&](std::uint32_t i) {
                    return glm::vec3(on_screen_[0][i], on_screen_[1][i], on_screen_[2][i]);
                };
                draw_triangle(place_of(v.x), place_of(v.y), place_of(v.z), first_number + triangle);
            } else {
                const auto clip_of = [&](std::uint32_t vertex) {
                    const glm::vec3& p = positions[vertex];
                    return std::bit_cast<glm::vec4>(transform(to_clip, p.x, p.y, p.z));
                };
                draw_clipped({clip_of(v.x), clip_of(v.y), clip_of(v.z)}, first_number + triangle);
            }
        }
    }
}

void IdRasterizer::draw_clipped(const std::array<glm::vec4, 3>& corners, std::uint32_t number) {
    const glm::dvec2 reach(guard_band / half_size_);
    const std::array<glm::dvec4, 6> planes{{{0, 0, -1, 1},
                                            {0, 0, 1, 0},
                                            {1, 0, 0, reach.x},
                                            {-1, 0, 0, reach.x},
                                            {0, 1, 0, reach.y},
                                            {0, -1, 0, reach.y}}};
    for (const glm::dvec4& plane : planes) {
        if (std::ranges::none_of(corners,
                                 [&](const glm::dvec4& corner) { return glm::dot(corner, plane) >= 0; })) {
            return;
        }
    }
    Polygon polygon{{corners[0], corners[1], corners[2]}, 3};
    for (const glm::dvec4& plane : planes) {
        polygon = clip(polygon, plane);
    }
    std::array<glm::vec3, std::tuple_size_v<decltype(polygon.corners)>> places{};
    for (int i = 0; i < polygon.count; ++i) {
        places[i] = std::bit_cast<glm::vec3>(
            project(std::bit_cast<std::array<float, 4>>(glm::vec4(polygon.corners[i])), half_size_));
        if (!(std::abs(places[i].x) + std::abs(places[i].y) <
              4 * guard_band)) { // The numbers have overflowed.
            return;
        }
    }
    for (int i = 2; i < polygon.count; ++i) {
        draw_triangle(places[0], places[i - 1], places[i], number);
    }
}

inline void IdRasterizer::draw_triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                                        std::uint32_t number) {
    const double area = double{b.x - a.x} * (c.y - a.y) - double{c.x - a.x} * (b.y - a.y);
    if (area != 0 && !(area < 0 ? culls_anticlockwise_ : culls_clockwise_)) {
        fill({a, b, c}, number);
    }
}

/// Each sample of a pixel has a scanline of its own.
inline void IdRasterizer::fill(const std::array<glm::vec3, 3>& corners, std::uint32_t number) {
    // Each corner's rank from the top, without a branch.
    const auto is_below = [&](int i, int j) { return static_cast<int>(corners[i].y > corners[j].y); };
    const int rank_of_first = is_below(0, 1) + is_below(0, 2);
    const int rank_of_second = 1 - is_below(0, 1) + is_below(1, 2);
    std::array<glm::vec3, 3> sorted;
    sorted[rank_of_first] = corners[0];
    sorted[rank_of_second] = corners[1];
    sorted[3 - rank_of_first - rank_of_second] = corners[2];
    const auto& [top, middle, bottom] = sorted;
    const glm::dvec3 origin(top);
    const glm::dvec3 normal = glm::cross(glm::dvec3(middle) - origin, glm::dvec3(bottom) - origin);
    const glm::dvec2 depth_slope = glm::dvec2(normal) * (-1 / normal.z);

    const int samples = strip_.samples;
    const int width = strip_.width;
    const double spacing = samples == 1 ? 1 : 0.25;
    const int first_line = strip_.top * samples;
    const auto line_at = [&](double y) {
        return std::clamp(round_up(y * samples - 0.5), first_line, first_line + strip_.height * samples);
    };
    const Edge long_edge(top, bottom);
    const std::array short_edges{Edge(top, middle), Edge(middle, bottom)};
    const int middle_line = line_at(middle.y);
    for (int line = line_at(top.y), end = line_at(bottom.y); line < end; ++line) {
        const double y = (line + 0.5) * spacing;
        const double offset = detail::sample_position(line & 3, samples).x;
        const int one = round_up(long_edge.x_at(y) - offset);
        const int other = round_up(short_edges[line < middle_line ? 0 : 1].x_at(y) - offset);
        const int left = std::max(std::min(one, other), 0);
        const int right = std::min(std::max(one, other), width);
        std::uint64_t* row = &samples_[static_cast<std::size_t>(line - first_line) * width];
        double depth = origin.z + (left + offset - origin.x) * depth_slope.x + (y - origin.y) * depth_slope.y;
        for (int x = left; x < right; ++x, depth += depth_slope.x) {
            const std::uint64_t bits = std::bit_cast<std::uint32_t>(std::abs(static_cast<float>(depth)));
            row[x] = std::max(row[x], bits << 32U | number);
        }
    }
}

} // namespace burnish
