#include "trace/bvh_builder.hpp"

#include <burnish/shading/detail/ray_records.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace burnish {
namespace {

constexpr int sah_bins = 16;

double half_area(const Bounds& box) {
    const glm::dvec3 size = box.empty() ? glm::vec3(0) : box.half_size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

class BvhBuilder {
public:
    BvhBuilder(std::span<const Bounds> boxes, std::uint32_t max_leaf_size)
        : boxes_(boxes), max_leaf_size_(max_leaf_size) {}

    Bvh run() {
        bvh_.order.resize(boxes_.size());
        std::iota(bvh_.order.begin(), bvh_.order.end(), 0U);
        add_node(0, static_cast<std::uint32_t>(boxes_.size()));
        split(0, 0);
        return std::move(bvh_);
    }

private:
    struct Split {
        int axis = 0;
        int bin = 0; ///< The first SAH bin that goes to the right child.
        double cost = HUGE_VAL;
    };

    void add_node(std::uint32_t first, std::uint32_t count) {
        Bounds box;
        for (const std::uint32_t item : std::span(bvh_.order).subspan(first, count)) {
            box.extend(boxes_[item]);
        }
        bvh_.nodes.push_back({box, first, count});
    }

    int bin_of(std::uint32_t item, const Bounds& centres, int axis) const {
        const float share =
            (boxes_[item].center()[axis] - centres.min[axis]) / (centres.max[axis] - centres.min[axis]);
        return share < 1 ? static_cast<int>(share * sah_bins) : sah_bins - 1;
    }

    void improve(Split& best, std::span<const std::uint32_t> items, const Bounds& centres, int axis) const {
        std::array<Bounds, sah_bins> boxes;
        std::array<std::size_t, sah_bins> counts{};
        for (const std::uint32_t item : items) {
            const int bin = bin_of(item, centres, axis);
            boxes[bin].extend(boxes_[item]);
            ++counts[bin];
        }
        std::array<Bounds, sah_bins> rights = boxes;
        for (int bin = sah_bins - 2; bin > 0; --bin) {
            rights[bin].extend(rights[bin + 1]);
        }
        Bounds left;
        std::size_t left_count = 0;
        for (int bin = 1; bin < sah_bins; ++bin) {
            left.extend(boxes[bin - 1]);
            left_count += counts[bin - 1];
            const double cost = half_area(left) * static_cast<double>(left_count) +
                                half_area(rights[bin]) * static_cast<double>(items.size() - left_count);
            if (left_count > 0 && left_count < items.size() && cost < best.cost) {
                best = {axis, bin, cost};
            }
        }
    }

    /// Reorders the items, and returns how many go to the left.
    std::size_t partition(std::span<std::uint32_t> items, int depth) const {
        Bounds centres;
        for (const std::uint32_t item : items) {
            centres.extend({boxes_[item].center(), boxes_[item].center()});
        }
        Split best;
        // Near the limit of depth, only halving still reaches the leaves in time.
        const bool may_be_uneven =
            depth + static_cast<int>(std::bit_width(items.size())) < detail::max_bvh_depth;
        for (int axis = 0; axis < 3 && may_be_uneven && items.size() > 2; ++axis) {
            if (centres.max[axis] > centres.min[axis]) {
                improve(best, items, centres, axis);
            }
        }
        if (best.cost < HUGE_VAL) {
            return items.size() - std::ranges::partition(items, [&](std::uint32_t item) {
                                      return bin_of(item, centres, best.axis) < best.bin;
                                  }).size();
        }
        const glm::vec3 size = centres.half_size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                                 [&](std::uint32_t item) { return boxes_[item].center()[axis]; });
        return items.size() / 2;
    }

    void split(std::uint32_t index, int depth) {
        const Bvh::Node node = bvh_.nodes[index];
        if (node.count <= max_leaf_size_) {
            return;
        }
        const auto left_count = static_cast<std::uint32_t>(
            partition(std::span(bvh_.order).subspan(node.first, node.count), depth));
        const auto left = bvh_.nodes[index].left = static_cast<std::uint32_t>(bvh_.nodes.size());
        add_node(node.first, left_count);
        add_node(node.first + left_count, node.count - left_count);
        split(left, depth + 1);
        split(left + 1, depth + 1);
    }

    std::span<const Bounds> boxes_;
    std::uint32_t max_leaf_size_;
    Bvh bvh_;
};

} // namespace

Bvh build_bvh(std::span<const Bounds> boxes, std::uint32_t max_leaf_size) {
    return BvhBuilder(boxes, max_leaf_size).run();
}

} // namespace burnish
