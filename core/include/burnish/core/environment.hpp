#pragma once

#include <burnish/core/editable.hpp>
#include <burnish/core/texture.hpp>

#include <glm/vec3.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace burnish {

/// Light from every direction, in nits. In its equirectangular image the top row is +Y, the centre
/// column is +X and u = 0.75 is +Z. The image never changes; a renderer filters it once.
class Environment : public Editable {
public:
    /// Integer pixels are sRGB, with white as 1 nit. Negative floats count as 0.
    static std::shared_ptr<Environment> create(Image equirectangular);
    /// An .hdr or .exr file, or an ordinary picture. Texels that are NaN or infinite are repaired.
    static std::shared_ptr<Environment> load(const std::filesystem::path& path);

    /// A neutral room with soft boxes and black flags, in which a white matte surface comes out near display
    /// white.
    static std::shared_ptr<Environment> studio();
    static std::shared_ptr<Environment> uniform(const glm::vec3& color);
    /// One colour above the horizon and another below.
    static std::shared_ptr<Environment> hemisphere(const glm::vec3& sky, const glm::vec3& ground);

    /// Linear floats.
    const std::shared_ptr<const TextureImage>& get_image() const { return image_; }
    /// What `load` repaired. Each line names the file.
    const std::vector<std::string>& get_warnings() const { return warnings_; }

    float get_intensity() const { return intensity_; }
    Environment& set_intensity(float intensity);
    /// Degrees about +Y, turning as a node with that yaw would.
    float get_rotation() const { return rotation_; }
    Environment& set_rotation(float degrees);

    std::shared_ptr<Environment> clone() const;

private:
    explicit Environment(std::shared_ptr<const TextureImage> image) : image_(std::move(image)) {}

    std::shared_ptr<const TextureImage> image_;
    float intensity_ = 1;
    float rotation_ = 0;
    std::vector<std::string> warnings_;
};

/// The image that every `Environment::studio()` shares.
const std::shared_ptr<const TextureImage>& studio_image();

} // namespace burnish
