#pragma once

#include <burnish/core/lens.hpp>
#include <burnish/core/node.hpp>
#include <burnish/core/optional_size.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace burnish {

struct FrameOptions {
    OptionalSize size{};  ///< The picture to fit. By default, the lens's own.
    float margin = 0.05f; ///< The part of the picture to leave empty on each side.
};

/// A node that looks down its -Z. It need not be in the scene, and its scale is ignored.
class Camera final : public Node {
public:
    static std::shared_ptr<Camera> create(const Lens& lens = {}, std::string name = {});

    /// Without `near` or `far`, that plane fits the scene in each frame.
    static std::shared_ptr<Camera> perspective(float fov_y = 45, std::optional<float> near = {},
                                               std::optional<float> far = {});
    static std::shared_ptr<Camera> orthographic(float height, std::optional<float> near = {},
                                                std::optional<float> far = {});

    /// OpenCV's axes are x right, y down and z forward, and the top left pixel's centre is (0, 0).
    /// Without extrinsics the camera stays at the origin, looking down -Z like any other. `distortion` holds
    /// the coefficients of `cv::projectPoints`, or with `fisheye` those of `cv::fisheye`.
    static std::shared_ptr<Camera> from_opencv(const glm::mat3& intrinsics, Size size,
                                               const std::optional<glm::mat4>& world_to_camera = {},
                                               const std::vector<float>& distortion = {},
                                               bool fisheye = false);
    /// Sees all directions, with -Z in the middle of the picture and +X to the right of that.
    static std::shared_ptr<Camera> equirectangular();

    const Lens& get_lens() const { return lens_; }
    Camera& set_lens(const Lens& lens);

    /// Depth of field, as `Lens` has it.
    float get_aperture() const { return lens_.aperture; }
    Camera& set_aperture(float metres);
    float get_focus_distance() const { return lens_.focus_distance; }
    Camera& set_focus_distance(float metres);

    /// Moves, without turning, until the node's vertices fill the picture. An orthographic camera also
    /// changes its height. Degenerate triangles and wholly clear surfaces do not count. With nothing to see,
    /// it stays.
    Camera& frame(const Node& node, const FrameOptions& options = {});

    /// Looks at `target` from `distance` metres. The azimuth turns from +Z toward +X, and the elevation up
    /// from there.
    Camera& orbit(const glm::vec3& target, float azimuth, float elevation, float distance);

    /// Where points of the world lie in a picture of that size, with the top left pixel's centre at (0, 0).
    /// They may lie outside it. A point behind the camera, or past the rim of its lens, gives NaN.
    std::vector<glm::dvec2> project(std::span<const glm::dvec3> points, OptionalSize size = {}) const;

    /// OpenCV's camera matrix for a picture of that size. An orthographic or equirectangular camera has none.
    glm::mat3 intrinsics(OptionalSize size = {}) const;
    /// OpenCV's matrix from the world to the camera.
    glm::mat4 opencv_extrinsics() const;
    /// OpenGL's, with depth from -1 to 1. Planes that would fit the scene stand here at 0.01 m and at
    /// infinity for a perspective, and at 0 and 1000 m for an orthographic camera. It throws for a lens that
    /// bends its rays.
    glm::mat4 projection_matrix(OptionalSize size = {}) const;

private:
    explicit Camera(std::string name) : Node(std::move(name)) {}
    std::shared_ptr<Node> clone_own() const override { return create(lens_); }

    Lens lens_;
};

/// A camera's world matrix without its scale, shear and mirror. It throws if the matrix has lost an axis.
glm::mat4 rigid_pose(const glm::mat4& world_matrix);

} // namespace burnish
