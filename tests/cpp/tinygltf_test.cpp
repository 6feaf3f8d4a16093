// tinygltf as an independent reader of what `save` writes, and as a source for `from_tinygltf`.
#include <burnish/burnish.hpp>
#include <burnish/gltf/tinygltf.hpp>

#include <gmock/gmock.h>
#include <unistd.h>

namespace burnish {
namespace {

class TinyGltf : public testing::TestWithParam<std::string> {
protected:
    TinyGltf() {
        const std::shared_ptr<PbrMaterial> paint = PbrMaterial::create("paint");
        paint->set_base_color({0.25f, 0.5f, 0.75f, 1})
            .set_roughness(0.125f)
            .set_ior(2)
            .set_double_sided(true);
        Image pixels({2, 1}, 4, PixelType::UINT8);
        std::ranges::copy(texels, pixels.values<std::uint8_t>().begin());
        set_material(*ball, paint);
        ball->set_position({1, 2, 3}).set_texture(StageMode::MODULATE, Texture::create(pixels));
        ball->set_extras(R"({"mass":3})");

        const std::string path = testing::TempDir() + "burnish-" + std::to_string(getpid()) + GetParam();
        save(*ball, path);
        tinygltf::TinyGLTF reader;
        std::string error;
        std::string warning;
        EXPECT_TRUE(GetParam() == ".glb" ? reader.LoadBinaryFromFile(&read, &error, &warning, path)
                                         : reader.LoadASCIIFromFile(&read, &error, &warning, path));
        EXPECT_EQ(error + warning, "");
        std::filesystem::remove(path);
    }

    template <class T> std::span<const T> values_of(int index) const {
        const tinygltf::Accessor& accessor = read.accessors.at(index);
        const tinygltf::BufferView& view = read.bufferViews.at(accessor.bufferView);
        return {reinterpret_cast<const T*>(
                    &read.buffers.at(view.buffer).data.at(view.byteOffset + accessor.byteOffset)),
                accessor.count};
    }

    std::vector<std::uint8_t> texels{255, 0, 0, 255, 0, 10, 20, 30};
    std::shared_ptr<Node> ball = Node::create("ball", Mesh::sphere(0.5f, 8));
    tinygltf::Model read;
};

TEST_P(TinyGltf, ReadsWhatSaveWrites) {
    const tinygltf::Node& node = read.nodes.at(0);
    EXPECT_EQ(node.name, "ball");
    EXPECT_THAT(node.translation, testing::ElementsAre(1, 2, 3));
    EXPECT_EQ(node.extras.Get("mass").GetNumberAsInt(), 3);

    const MeshData& mesh = *ball->get_mesh()->get_data();
    const tinygltf::Primitive& primitive = read.meshes.at(node.mesh).primitives.at(0);
    EXPECT_TRUE(
        std::ranges::equal(values_of<glm::vec3>(primitive.attributes.at("POSITION")), mesh.positions));
    EXPECT_TRUE(std::ranges::equal(values_of<glm::vec2>(primitive.attributes.at("TEXCOORD_0")),
                                   mesh.uvs[0].coordinates));
    EXPECT_TRUE(std::ranges::equal(values_of<std::uint16_t>(primitive.indices), mesh.indices));

    const tinygltf::Material& material = read.materials.at(primitive.material);
    EXPECT_THAT(material.pbrMetallicRoughness.baseColorFactor, testing::ElementsAre(0.25, 0.5, 0.75, 1));
    EXPECT_EQ(material.pbrMetallicRoughness.roughnessFactor, 0.125);
    EXPECT_EQ(material.extensions.at("KHR_materials_ior").Get("ior").GetNumberAsDouble(), 2);
    EXPECT_TRUE(material.doubleSided);
    EXPECT_EQ(
        read.images.at(read.textures.at(material.pbrMetallicRoughness.baseColorTexture.index).source).image,
        texels);
}

TEST_P(TinyGltf, ItsModelIsTakenOverWithTheProgramsEdits) {
    read.images.at(0).image[0] = texels[0] = 99;
    const std::shared_ptr<Model> model = from_tinygltf(read);
    EXPECT_THAT(model->get_warnings(), testing::IsEmpty());
    const std::shared_ptr<Node> node = model->find("ball");
    EXPECT_EQ(node->get_position(), ball->get_position());
    EXPECT_EQ(node->get_extras(), ball->get_extras());
    const std::shared_ptr<Node> leaf = node->get_children().at(0);
    EXPECT_TRUE(
        std::ranges::equal(leaf->get_mesh()->get_data()->positions, ball->get_mesh()->get_data()->positions));
    EXPECT_TRUE(get_material(*leaf)->compare_values(*get_material(*ball)));
    const Image pixels = leaf->get_texture(StageMode::MODULATE)->get_image()->get_pixels();
    EXPECT_TRUE(std::ranges::equal(pixels.values<std::uint8_t>(), texels));
}

TEST_P(TinyGltf, ItsModelPassesThroughTheLoadersChecks) {
    EXPECT_THROW(from_tinygltf(read, {.limits = {.vertices = 3}}), LoadError);
    tinygltf::Model broken = read;
    broken.accessors.at(0).count += 1000;
    EXPECT_THAT([&] { from_tinygltf(broken); },
                testing::ThrowsMessage<LoadError>(testing::HasSubstr("accessors[0]")));
    broken = read;
    broken.images.at(0).width += 1;
    EXPECT_THROW(from_tinygltf(broken), LoadError);
}

TEST(Extras, AreJsonOrNothing) {
    const std::shared_ptr<Node> node = Node::create();
    EXPECT_THROW(node->set_extras("{mass: 3}"), std::invalid_argument);
    EXPECT_EQ(node->get_extras(), "");
}

INSTANTIATE_TEST_SUITE_P(BothContainers, TinyGltf, testing::Values(".glb", ".gltf"));

} // namespace
} // namespace burnish
