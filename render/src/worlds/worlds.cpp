#include "scene/flat_scene.hpp"
#include "worlds/world_values.hpp"

#include "read_back/cuda.hpp"

#include <burnish/core/camera.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/render/detail/cuda_memory.hpp>

#include <fmt/format.h>

#include <unordered_set>

namespace burnish {
namespace {

template <class T> std::span<const float> all_floats_of(std::span<const T> values) {
    return {reinterpret_cast<const float*>(values.data()), values.size() * detail::float_count<T>};
}

void require_entries(std::string_view name, std::size_t given, const WorldList& list, std::size_t each = 1) {
    if (given != list.entries() * each) {
        throw std::invalid_argument(fmt::format("{} must have {} entries, for {} worlds of {} nodes, not {}",
                                                name, list.entries() * each, list.count, list.nodes.size(),
                                                given));
    }
}

void require_in_scene(const WorldList& list) {
    std::unordered_set<const Node*> inside{list.scene.get()};
    for (const std::shared_ptr<const Node>& node : list.nodes) {
        std::vector<const Node*> path;
        const Node* above = node.get();
        for (; above && !inside.contains(above); above = above->parent_link()) {
            path.push_back(above);
        }
        if (above) {
            inside.insert(path.begin(), path.end());
        } else if (!dynamic_cast<const Camera*>(node.get())) {
            throw std::invalid_argument(fmt::format("the node '{}' is not in the scene", node->get_name()));
        }
    }
}

/// The caller may overwrite its arrays as soon as this returns.
std::shared_ptr<const WorldPoses> copy_on_gpu(std::initializer_list<CudaFloats> arrays) {
    WorldPoses poses{.are_matrices = arrays.size() == 1, .device = arrays.begin()->device};
    for (const CudaFloats& array : arrays) {
        detail::require(array.device == poses.device,
                        "the positions and the rotations are on different GPUs");
        poses.float_count += array.count;
    }
    if (poses.float_count == 0) {
        return nullptr;
    }
    const auto context = std::make_shared<CudaContext>(poses.device);
    const CudaContext::Binding binding(*context);
    poses.on_gpu = context->allocate(poses.float_count * sizeof(float));
    std::byte* next = poses.on_gpu.get();
    for (const CudaFloats& array : arrays) {
        const std::size_t bytes = array.count * sizeof(float);
        context->api.check(context->api.copy(std::exchange(next, next + bytes),
                                             reinterpret_cast<const std::byte*>(array.data), bytes, nullptr),
                           "copy the poses");
    }
    context->api.check(context->api.synchronize_stream(nullptr), "copy the poses");
    return std::make_shared<WorldPoses>(std::move(poses));
}

std::shared_ptr<const WorldPoses> poses_on_cpu(bool are_matrices, std::vector<float> floats,
                                               bool flattens = false) {
    return std::make_shared<WorldPoses>(WorldPoses{.are_matrices = are_matrices,
                                                   .float_count = floats.size(),
                                                   .on_cpu = std::move(floats),
                                                   .flattens = flattens});
}

} // namespace

std::vector<float> WorldPoses::to_cpu() const {
    if (!on_gpu) {
        return on_cpu;
    }
    std::vector<float> floats(float_count);
    detail::copy_from_cuda(device, on_gpu.get(), std::as_writable_bytes(std::span(floats)));
    return floats;
}

glm::vec3 kept_scale(const Node& node, const glm::mat4& world) {
    const glm::mat3 axes(world);
    glm::vec3 scale = glm::vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) *
                      glm::sign(node.get_scale());
    scale.x *= scale.x * scale.y * scale.z * glm::determinant(axes) < 0 ? -1 : 1; // An ancestor mirrors it.
    return scale;
}

Worlds::Worlds(std::shared_ptr<const Scene> scene, std::vector<std::shared_ptr<const Node>> nodes, int count)
    : values_(std::make_shared<WorldValues>()) {
    constexpr std::size_t max_entries = std::size_t{1} << 24U;
    detail::require(scene != nullptr, "the scene is missing");
    detail::require(count >= 1, fmt::format("count must be at least 1, not {}", count));
    detail::require(std::max<std::size_t>(nodes.size(), 1) * count <= max_entries,
                    fmt::format("count times the number of nodes must be at most {}", max_entries));
    const auto numbers = std::make_shared<NodeNumbers>();
    for (const std::shared_ptr<const Node>& node : nodes) {
        detail::require(node != nullptr, "a node of the list is missing");
        if (!numbers->try_emplace(node.get(), numbers->size()).second) {
            throw std::invalid_argument(fmt::format("the node '{}' is listed twice", node->get_name()));
        }
    }
    const auto list = std::make_shared<WorldList>();
    list->scene = std::move(scene);
    list->nodes = std::move(nodes);
    list->numbers = numbers;
    list->count = count;
    require_in_scene(*list);
    list_ = list;
}

const std::shared_ptr<const Scene>& Worlds::get_scene() const { return list_->scene; }
const std::vector<std::shared_ptr<const Node>>& Worlds::get_nodes() const { return list_->nodes; }
int Worlds::get_count() const { return list_->count; }

template <class Edit> Worlds& Worlds::edit(Edit edit) {
    const auto values = std::make_shared<WorldValues>(*values_);
    edit(*values);
    values_ = values;
    return *this;
}

Worlds& Worlds::set_world_matrices(std::span<const glm::mat4> matrices) {
    require_entries("matrices", matrices.size(), *list_);
    std::vector<float> floats(16 * matrices.size());
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        detail::require_affine("matrices", matrices[i]);
        std::ranges::copy(detail::floats_of(glm::transpose(matrices[i])), &floats[16 * i]);
    }
    const bool flattens = std::ranges::any_of(matrices, [](const glm::mat4& matrix) {
        const glm::dmat3 linear(matrix);
        return linear != glm::dmat3(0) && !is_invertible(linear);
    });
    return edit([&](WorldValues& values) { values.poses = poses_on_cpu(true, std::move(floats), flattens); });
}

Worlds& Worlds::set_world_poses(std::span<const glm::vec3> positions, std::span<const glm::quat> rotations) {
    require_entries("positions", positions.size(), *list_);
    require_entries("rotations", rotations.size(), *list_);
    detail::require_all_within("positions", all_floats_of(positions), -detail::unbounded, detail::unbounded);
    detail::require_all_within("rotations", all_floats_of(rotations), -detail::unbounded, detail::unbounded);
    std::vector<float> floats(7 * positions.size());
    float* next = std::ranges::copy(all_floats_of(positions), floats.data()).out;
    for (const glm::quat& rotation : rotations) {
        const glm::dvec4 numbers(rotation.x, rotation.y, rotation.z, rotation.w);
        detail::require(numbers != glm::dvec4(0), "rotations holds a quaternion that is 0");
        next = std::ranges::copy(detail::floats_of(glm::vec4(glm::normalize(numbers))), next).out;
    }
    return edit([&](WorldValues& values) { values.poses = poses_on_cpu(false, std::move(floats)); });
}

Worlds& Worlds::set_world_matrices(const CudaFloats& matrices) {
    require_entries("matrices", matrices.count, *list_, 16);
    return edit([&](WorldValues& values) { values.poses = copy_on_gpu({matrices}); });
}

Worlds& Worlds::set_world_poses(const CudaFloats& positions, const CudaFloats& rotations) {
    require_entries("positions", positions.count, *list_, 3);
    require_entries("rotations", rotations.count, *list_, 4);
    return edit([&](WorldValues& values) { values.poses = copy_on_gpu({positions, rotations}); });
}

Worlds& Worlds::set_color_scales(std::span<const glm::vec4> colors) {
    require_entries("colors", colors.size(), *list_);
    detail::require_all_within("colors", all_floats_of(colors), 0, detail::unbounded);
    detail::require(std::ranges::all_of(colors, [](const glm::vec4& color) { return color.a <= 1; }),
                    "colors holds an alpha above 1");
    return edit([&](WorldValues& values) {
        values.colors = std::vector(colors.begin(), colors.end());
        values.is_translucent =
            std::ranges::any_of(colors, [](const glm::vec4& color) { return color.a < 1; });
    });
}

Worlds& Worlds::set_visible(std::span<const std::uint8_t> flags) {
    require_entries("flags", flags.size(), *list_);
    return edit(
        [&](WorldValues& values) { values.visible = std::vector<float>(flags.begin(), flags.end()); });
}

Worlds& Worlds::set_environments(std::span<const float> rotations, std::span<const float> intensities) {
    const auto assign = [&](SharedArray<float>& array, std::string_view name, std::span<const float> given,
                            float low) {
        if (given.empty()) {
            return;
        }
        if (std::ssize(given) != list_->count) {
            throw std::invalid_argument(
                fmt::format("{} has {} entries for {} worlds", name, given.size(), list_->count));
        }
        detail::require_all_within(name, given, low, detail::unbounded);
        array = std::vector(given.begin(), given.end());
    };
    return edit([&](WorldValues& values) {
        assign(values.sky_rotations, "rotations", rotations, -detail::unbounded);
        assign(values.sky_intensities, "intensities", intensities, 0);
    });
}

} // namespace burnish
