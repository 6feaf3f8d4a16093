#pragma once

#include "json.hpp"

#include <burnish/core/camera.hpp>

#include <filesystem>

namespace burnish {

/// The cameras of a set of views, as the transforms.json that instant-ngp and nerfstudio read.
class NerfTransforms {
public:
    /// Throws `std::invalid_argument` for a lens that the format cannot describe.
    void add(const std::filesystem::path& image, const Camera& camera, Size size);
    void save(const std::filesystem::path& path) const;

private:
    Json lens_;
    Json frames_ = Json::array();
};

} // namespace burnish
