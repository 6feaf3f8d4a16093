#include "import/crease_normals.hpp"

#include <glm/glm.hpp>
#include <meshoptimizer.h>

#include <algorithm>

namespace burnish::gltf {
namespace {

/// An edge is numbered as the corner that it starts from.
class FanFinder {
public:
    FanFinder(std::span<const glm::vec3> positions, std::span<const std::uint32_t> corners, float degrees)
        : positions_(positions), corners_(corners), points_(positions.size()), across_(corners.size(), none),
          signs_(corners.size()) {
        meshopt_generateVertexRemap(points_.data(), corners.data(), corners.size(), positions.data(),
                                    positions.size(), sizeof(glm::vec3));
        for (std::uint32_t first = 0; first < corners.size(); first += 3) {
            const glm::dvec3 cross = glm::cross(edge(first), edge(first + 1));
            const double length = glm::length(cross);
            faces_.push_back(length > 0 && std::isfinite(length) ? glm::vec3(cross / length) : glm::vec3(0));
        }
        join_smooth_edges(std::cos(glm::radians(degrees)));
    }

    std::vector<glm::vec3> normals() && {
        std::vector<glm::vec3> normals(corners_.size());
        std::vector<std::uint32_t> fan;
        for (std::uint32_t start = 0; start < corners_.size(); ++start) {
            if (signs_[start] != 0) {
                continue;
            }
            find_fan(start, fan);
            glm::dvec3 sum(0);
            for (const std::uint32_t corner : fan) {
                sum += static_cast<double>(signs_[corner]) * weighted_normal(corner);
            }
            for (const std::uint32_t corner : fan) {
                const glm::vec3 smooth(static_cast<double>(signs_[corner]) * glm::normalize(sum));
                // At a cone's tip the mean lies far from every face. The test fails for NaN too.
                normals[corner] = glm::dot(smooth, faces_[corner / 3]) > 0.5f ? smooth : faces_[corner / 3];
            }
        }
        return normals;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    static std::uint32_t next(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
    std::uint32_t point(std::uint32_t corner) const { return points_[corners_[corner]]; }
    glm::dvec3 edge(std::uint32_t corner) const {
        return glm::dvec3(positions_[corners_[next(corner)]]) - glm::dvec3(positions_[corners_[corner]]);
    }
    /// 1 if the faces of two coincident edges are wound alike, so that the edges run against each other.
    int winding(std::uint32_t a, std::uint32_t b) const { return point(a) == point(b) ? -1 : 1; }

    /// By area and by angle. The area keeps a large flat face flat beside the narrow faces of a fillet.
    glm::dvec3 weighted_normal(std::uint32_t corner) const {
        const glm::dvec3 out = edge(corner);
        const glm::dvec3 back = -edge(next(next(corner)));
        const glm::dvec3 cross = glm::cross(out, back);
        return cross * std::atan2(glm::length(cross), glm::dot(out, back));
    }

    /// An edge of more than two faces stays sharp.
    void join_smooth_edges(float least_cosine) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
        edges.reserve(corners_.size());
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
            const auto [low, high] = std::minmax({point(corner), point(next(corner))});
            if (faces_[corner / 3] != glm::vec3(0)) {
                edges.emplace_back(std::uint64_t{low} << 32U | high, corner);
            }
        }
        std::ranges::sort(edges);
        for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
            while (end < edges.size() && edges[end].first == edges[first].first) {
                ++end;
            }
            const std::uint32_t a = edges[first].second;
            const std::uint32_t b = edges[end - 1].second;
            if (end - first == 2 &&
                static_cast<float>(winding(a, b)) * glm::dot(faces_[a / 3], faces_[b / 3]) > least_cosine) {
                across_[a] = b;
                across_[b] = a;
            }
        }
    }

    /// The corners at one point that smooth edges join. Each gets the sign of its winding against the
    /// first's.
    void find_fan(std::uint32_t start, std::vector<std::uint32_t>& fan) {
        fan.assign(1, start);
        signs_[start] = 1;
        for (std::size_t i = 0; i < fan.size(); ++i) {
            const std::uint32_t corner = fan[i];
            for (const std::uint32_t side : {corner, next(next(corner))}) {
                const std::uint32_t other = across_[side];
                if (other == none) {
                    continue;
                }
                const std::uint32_t neighbour = point(other) == point(corner) ? other : next(other);
                if (signs_[neighbour] == 0) {
                    signs_[neighbour] = static_cast<std::int8_t>(signs_[corner] * winding(side, other));
                    fan.push_back(neighbour);
                }
            }
        }
    }

    std::span<const glm::vec3> positions_;
    std::span<const std::uint32_t> corners_;
    std::vector<std::uint32_t> points_; ///< For each vertex, a number that equal positions share.
    std::vector<glm::vec3> faces_;      ///< Unit normals, or zero for a face without area.
    std::vector<std::uint32_t> across_; ///< For each smooth edge, its twin.
    std::vector<std::int8_t> signs_;    ///< 0 until the corner's fan is found.
};

} // namespace

std::vector<glm::vec3> crease_normals(std::span<const glm::vec3> positions,
                                      std::span<const std::uint32_t> corners, float degrees) {
    return FanFinder(positions, corners, degrees).normals();
}

} // namespace burnish::gltf
