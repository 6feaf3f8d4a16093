#include "near.hpp"

#include <burnish/core/mesh.hpp>

#include <numbers>

namespace burnish {
namespace {

constexpr double pi = std::numbers::pi;

/// By the divergence theorem. It is right only if the surface is closed and every face winds outward.
double volume_of(const MeshData& mesh) {
    const std::vector<std::uint32_t> corners = mesh.triangle_list();
    double volume = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        volume += glm::dot(mesh.positions[corners[i]],
                           glm::cross(mesh.positions[corners[i + 1]], mesh.positions[corners[i + 2]])) /
                  6.0;
    }
    return volume;
}

TEST(Shapes, HaveTheirVolumesAndOutwardNormals) {
    const std::vector<std::pair<std::shared_ptr<Mesh>, double>> shapes{
        {Mesh::box({1, 2, 3}), 6},
        {Mesh::sphere(2, 128), 4 * pi * 8 / 3},
        {Mesh::cylinder(2, 3, 128), pi * 4 * 3},
        {Mesh::capsule(1, 5, 128), pi * 3 + pi * 4 / 3},
        {Mesh::cone(2, 3, 128), pi * 4},
        {Mesh::torus(2, 0.5f, 128), 2 * pi * pi * 2 * 0.25}};
    for (const auto& [mesh, volume] : shapes) {
        const MeshData& data = *mesh->get_data();
        EXPECT_NEAR(volume_of(data), volume, 0.005 * volume);
        const std::vector<std::uint32_t> corners = data.triangle_list();
        const SharedArray<glm::vec3> flat = mesh->with_flat_normals()->get_data()->normals;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            ASSERT_GT(glm::dot(data.normals[corners[i]], flat[i]), 0.99f);
        }
    }
}

TEST(Normals, SmoothOnesAreWeldedAndIgnoreHowQuadsWereSplit) {
    const auto data = Mesh::box(2)->with_smooth_normals()->get_data();
    for (std::size_t i = 0; i < data->positions.size(); ++i) {
        EXPECT_TRUE(is_near(data->normals[i], glm::normalize(data->positions[i])));
    }
}

TEST(Tangents, RunAlongUOnASphere) {
    const auto data = Mesh::sphere(1, 128)->with_tangents()->get_data();
    for (const std::uint32_t i : data->indices) {
        const glm::vec3 position = data->positions[i];
        if (std::abs(position.y) > 0.95f) {
            continue;
        }
        const glm::vec3 east = glm::normalize(glm::cross(glm::vec3(0, 1, 0), position));
        ASSERT_TRUE(is_near(data->tangents[i], glm::vec4(east, 1), 0.03f));
    }
}

TEST(Tangents, SplitAVertexOnAMirrorSeam) {
    const auto data = Mesh::create({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                                    .indices = {0, 1, 2, 0, 2, 3},
                                    .normals = std::vector(4, glm::vec3(0, 0, 1)),
                                    .uvs = {{{{0, 1}, {1, 1}, {0, 0}, {1, 1}}}}})
                          ->with_tangents()
                          ->get_data();
    EXPECT_EQ(data->positions.size(), 6U);
    for (std::size_t corner = 0; corner < 6; ++corner) {
        EXPECT_TRUE(is_near(data->tangents[data->indices[corner]],
                            corner < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(-1, 0, 0, -1)));
    }
}

TEST(Mesh, StripsAndFansWindAsGltfSays) {
    MeshData data{.positions = std::vector(5, glm::vec3(0)), .mode = PrimitiveMode::TRIANGLE_STRIP};
    EXPECT_THAT(data.triangle_list(), testing::ElementsAre(0, 1, 2, 1, 3, 2, 2, 3, 4));
    data.mode = PrimitiveMode::TRIANGLE_FAN;
    EXPECT_THAT(data.triangle_list(), testing::ElementsAre(1, 2, 0, 2, 3, 0, 3, 4, 0));
}

TEST(Mesh, AnUpdateThatIsRefusedChangesNothing) {
    const auto mesh = Mesh::box();
    const auto before = mesh->get_data();
    MeshData data = *before;
    data.positions = {{0, 0, 0}};
    EXPECT_THROW(mesh->update(data), std::invalid_argument);
    EXPECT_EQ(mesh->get_data(), before);
}

} // namespace
} // namespace burnish
