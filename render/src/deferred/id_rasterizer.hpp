#pragma once

#include "deferred/fragment_list.hpp"

namespace burnish {

/// A scanline rasteriser on the CPU, which keeps only the number of each sample's nearest triangle. It snaps
/// vertices as OpenGL does, and no sample is lost between two triangles that share an edge.
class IdRasterizer {
public:
    static constexpr int max_rows = 2048; ///< The most pixel rows in a strip.

    /// Clears the samples of some rows of a picture.
    void begin(Size picture, const PixelBand& strip);

    /// Gives the mesh's triangles the numbers from `first_number` on. Of equally near ones, the highest wins.
    /// Depth is reversed, and the triangles that wind anticlockwise or clockwise on the screen may be culled.
    void draw(const MeshData& mesh, const glm::mat4& to_clip, std::uint32_t first_number,
              bool culls_anticlockwise, bool culls_clockwise);

    /// One sample of each pixel of a row of the picture. The low half of each is its triangle's number, or 0.
    const std::uint64_t* samples(int y, int sample) const {
        return &samples_[static_cast<std::size_t>((y - strip_.top) * strip_.samples + sample) * strip_.width];
    }

private:
    void project_all(std::span<const glm::vec3> positions, const glm::mat4& to_clip);
    void draw_clipped(const std::array<glm::vec4, 3>& corners, std::uint32_t number);
    void draw_triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, std::uint32_t number);
    void fill(const std::array<glm::vec3, 3>& corners, std::uint32_t number);

    PixelBand strip_;
    glm::vec2 half_size_{0};
    bool culls_anticlockwise_ = false;
    bool culls_clockwise_ = false;
    std::vector<std::uint64_t>
        samples_; ///< The bits of the depth above the number, so that the greatest wins.
    // For each vertex of a mesh. They are members, to keep their memory.
    std::vector<glm::vec3> gathered_;
    std::array<std::vector<float>, 3>
        on_screen_;                    ///< x and y in pixels from the top left corner, and the depth.
    std::vector<std::uint32_t> cells_; ///< Between which columns and scanlines of samples it lies.
};

} // namespace burnish
