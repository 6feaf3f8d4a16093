#pragma once

#include <burnish/core/node.hpp>
#include <burnish/core/optional_size.hpp>

#include <functional>
#include <optional>

namespace burnish {

/// What one picture shows of an object, which is a node and all below it.
struct Annotation {
    std::shared_ptr<Node> node;
    Image mask;        ///< One byte for each pixel: 1 where the object is seen, and else 0.
    Image amodal_mask; ///< Where it would be seen if nothing hid it.
    /// Around each mask: x, y, width and height in pixels. Nothing if the mask is empty.
    std::optional<glm::ivec4> box{};
    std::optional<glm::ivec4> amodal_box{};
    float visible_fraction = 0; ///< The pixels of the mask over those of the amodal mask, or 0.
    /// From the node's own axes to OpenCV's of the camera. It includes the node's scale in the world.
    glm::mat4 object_to_camera{1};
};

/// All are as in `RenderOptions`.
struct AnnotationOptions {
    OptionalSize size{};
    float label_alpha = 0.5f;
    float time = 0;
    std::function<void()> on_scene_released{};
    std::function<void()> on_progress{};
};

} // namespace burnish
