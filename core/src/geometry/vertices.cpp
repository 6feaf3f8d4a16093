#include "geometry/vertices.hpp"

namespace burnish {

MeshData detail::gather_vertices(const MeshData& data, std::span<const std::uint32_t> sources) {
    const auto gather = [&]<class T>(SharedArray<T>& values) {
        if (!values) {
            return;
        }
        std::vector<T> gathered(sources.size());
        std::ranges::transform(sources, gathered.begin(),
                               [&](std::uint32_t source) { return values[source]; });
        values = std::move(gathered);
    };
    MeshData result = data;
    result.mode = PrimitiveMode::TRIANGLES;
    result.indices = {};
    gather(result.positions);
    gather(result.normals);
    gather(result.colors);
    gather(result.tangents);
    for (UvSet& set : result.uvs) {
        gather(set.coordinates);
    }
    for (JointSet& set : result.joint_sets) {
        gather(set.joints);
        gather(set.weights);
    }
    for (MorphTarget& target : result.morph_targets) {
        gather(target.positions);
        gather(target.normals);
        gather(target.tangents);
    }
    return result;
}

MeshData MeshData::without_unused_vertices() const {
    if (!indices) {
        return *this;
    }
    std::vector<std::uint32_t> used(indices.begin(), indices.end());
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    std::vector<std::uint32_t> renumbered(indices.size());
    std::ranges::transform(indices, renumbered.begin(), [&](std::uint32_t index) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    });
    MeshData result = detail::gather_vertices(*this, used);
    result.indices = std::move(renumbered);
    result.mode = mode;
    return result;
}

} // namespace burnish
