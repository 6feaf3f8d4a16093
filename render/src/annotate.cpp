// One picture of ids gives every visible mask. The amodal ones are a batch, in which each object is a scene.
#include <burnish/render/renderer.hpp>

#include "engine.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>

#include <unordered_map>

namespace burnish {
namespace {

/// For each node's id, the numbers of the objects that it belongs to. Objects may be nested.
using Owners = std::unordered_map<std::uint32_t, std::vector<std::size_t>>;

/// Throws if the node is not in the scene.
bool is_shown_in(const Scene& scene, const Node& object) {
    bool is_shown = scene.get_visible();
    for (const Node* node = &object; node != &scene; node = node->parent_link()) {
        if (!node) {
            throw std::invalid_argument(
                fmt::format("the object '{}' is not in the scene", object.get_name()));
        }
        is_shown &= node->get_visible();
    }
    return is_shown;
}

glm::mat4 to_opencv_camera(const Node& object, const glm::dmat4& camera) {
    const glm::dmat3 axes = glm::dmat3(rigid_pose(camera)) * glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, -1);
    detail::Affine world = detail::world_matrix_of(&object);
    world[3] -= glm::dvec3(camera[3]);
    return glm::dmat4(glm::transpose(axes) * world);
}

Image empty_mask(Size size) {
    Image mask(size, 1, PixelType::UINT8);
    std::ranges::fill(mask.bytes(), std::byte());
    return mask;
}

void fill_visible_masks(const Image& picture, const Owners& owners, std::vector<Annotation>& annotations) {
    const std::span<const std::uint32_t> ids = picture.values<std::uint32_t>();
    for (auto run = ids.begin(); run != ids.end();) {
        const auto end = std::find_if(run, ids.end(), [&](std::uint32_t id) { return id != *run; });
        if (const auto found = owners.find(*run); found != owners.end()) {
            for (const std::size_t object : found->second) {
                std::fill_n(annotations[object].mask.values<std::uint8_t>().begin() + (run - ids.begin()),
                            end - run, 1);
            }
        }
        run = end;
    }
}

/// Two methods may differ in a pixel at an edge, so the visible mask is added.
void fill_amodal_mask(const Image& picture, Annotation& annotation) {
    std::ranges::transform(picture.values<std::uint32_t>(), annotation.mask.values<std::uint8_t>(),
                           annotation.amodal_mask.values<std::uint8_t>().begin(),
                           [](std::uint32_t id, std::uint8_t seen) { return id != 0 ? 1 : seen; });
}

std::optional<glm::ivec4> box_around(const Image& mask) {
    const auto [width, height] = mask.get_size();
    glm::ivec2 low(width, height);
    glm::ivec2 end(0);
    for (int y = 0; y < height; ++y) {
        const std::string_view row(reinterpret_cast<const char*>(&mask.bytes()[y * mask.row_bytes()]), width);
        if (const std::size_t first = row.find('\1'); first != std::string_view::npos) {
            low = glm::min(low, glm::ivec2(first, y));
            end = glm::max(end, glm::ivec2(row.rfind('\1'), y) + 1);
        }
    }
    return end.y > 0 ? std::optional(glm::ivec4(low, end - low)) : std::nullopt;
}

void measure_masks(Annotation& annotation) {
    const auto count = [](const Image& mask) {
        return static_cast<float>(std::ranges::count(mask.bytes(), std::byte{1}));
    };
    annotation.box = box_around(annotation.mask);
    annotation.amodal_box = box_around(annotation.amodal_mask);
    annotation.visible_fraction = annotation.box ? count(annotation.mask) / count(annotation.amodal_mask) : 0;
}

} // namespace

std::vector<Annotation> Renderer::annotate(const Scene& scene, const Camera& camera,
                                           const std::vector<std::shared_ptr<Node>>& objects,
                                           const AnnotationOptions& options) {
    detail::require(std::ranges::count(objects, nullptr) == 0, "an object of the list is missing");
    const glm::dmat4 pose(detail::world_matrix_of(&camera));
    std::vector<ViewRequest> requests{{&scene, &scene.get_surroundings(), &camera.get_lens(), pose}};
    std::vector<Annotation> annotations;
    std::vector<std::size_t> shown;
    Owners owners;
    for (const std::shared_ptr<Node>& object : objects) {
        if (is_shown_in(scene, *object)) {
            shown.push_back(annotations.size());
            requests.emplace_back(requests.front()).root = object.get();
        }
        for (const std::shared_ptr<Node>& node : object->walk()) {
            owners[node->get_id()].push_back(annotations.size());
        }
        annotations.push_back({.node = object,
                               .mask = {},
                               .amodal_mask = {},
                               .object_to_camera = to_opencv_camera(*object, pose)});
    }

    const Size size = options.size.value_or(camera.get_lens().default_size());
    const RenderOptions render{.outputs = {Output::ID},
                               .quality = Quality::FAST,
                               .time = options.time,
                               .on_scene_released = options.on_scene_released,
                               .on_progress = options.on_progress,
                               .label_alpha = options.label_alpha};
    const std::vector<ViewBatch> batches = ready().extract(requests, size, render);
    for (Annotation& annotation : annotations) {
        annotation.mask = empty_mask(size);
        annotation.amodal_mask = empty_mask(size);
    }
    for (std::size_t request = 0; const ViewBatch& batch : batches) {
        const Frame ids = open().draw({&batch, 1}, {size, render.outputs, batch.view_count()});
        for (int view = 0; view < batch.view_count(); ++view, ++request) {
            request == 0 ? fill_visible_masks(ids[view].get_id(), owners, annotations)
                         : fill_amodal_mask(ids[view].get_id(), annotations[shown[request - 1]]);
        }
    }
    std::ranges::for_each(annotations, measure_masks);
    return annotations;
}

} // namespace burnish
