// The flat scene, its draw lists and its light grid, none of which needs OpenGL.
#include "scene/draw_list.hpp"
#include "scene/extractor.hpp"
#include "scene/light_table.hpp"

#include <burnish/burnish.hpp>

#include <gmock/gmock.h>

#include <random>

namespace burnish {
namespace {

using testing::ElementsAre;

class Extraction : public testing::Test {
public:
    std::shared_ptr<Node> add(const glm::vec3& position, std::shared_ptr<Mesh> mesh = nullptr) {
        const auto node = scene->add(Node::create("", mesh ? std::move(mesh) : box));
        node->set_position(position).set_label(++last_label);
        return node;
    }

    /// Returns how many rows would be uploaded.
    std::size_t update() {
        extractor.update(*scene, nullptr);
        std::size_t rows = 0;
        for (const auto& [begin, end] : extractor.rows().take_changes()) {
            rows += end - begin;
        }
        return rows;
    }

    std::uint32_t label_at(std::uint32_t row) const {
        return flat.rows.values()[row + offsetof(detail::NodeRecord, label) / sizeof(detail::Row)].w;
    }

    /// Of what a camera at the origin sees, looking down -Z, in the order of drawing.
    std::vector<std::uint32_t> drawn_labels(bool casters_only = false) {
        update();
        const View view = make_view({}, glm::mat4(1), 1, flat.bounds);
        cull(flat, order, {.views = {&view, 1}, .casters_only = casters_only}, list);
        std::vector<std::uint32_t> labels;
        std::ranges::transform(list.instances, std::back_inserter(labels),
                               [&](const InstanceAttribute& instance) { return label_at(instance.x); });
        return labels;
    }

    std::shared_ptr<Scene> scene = Scene::create();
    std::shared_ptr<Mesh> box = Mesh::box();
    std::uint32_t last_label = 0;
    Extractor extractor{1U << 20U};
    const FlatScene& flat = extractor.flat();
    DrawOrder order;
    DrawList list;
};

TEST_F(Extraction, AnEditLeavesTheOtherSlotsAndRowsAlone) {
    std::vector<std::shared_ptr<Node>> nodes(100);
    std::ranges::generate(nodes, [&] { return add({0, 0, -5}); });
    EXPECT_GT(update(), 500U);
    const std::vector<Slot> slots = flat.order;

    nodes[3]->set_visible(false);
    EXPECT_EQ(update(), 0U);
    EXPECT_THAT(slots, testing::IsSupersetOf(flat.order));
    EXPECT_EQ(flat.triangles, 99U * 12);
    nodes[3]->set_visible(true);
    EXPECT_EQ(update(), 0U);
    EXPECT_EQ(flat.order, slots);
    add({1, 0, -5});
    EXPECT_EQ(update(), detail::row_count_of<detail::NodeRecord>);
}

TEST_F(Extraction, ALabelOrAColourNeedsNoNewDrawListOrShadow) {
    const auto node = add({0, 0, -5});
    update();
    const std::array versions{flat.instances_version, flat.casters_version, flat.bindings_version};
    set_material(node->set_label(9), PbrMaterial::create());
    update();
    EXPECT_EQ(label_at(flat.instances[0].row), 9U);
    EXPECT_EQ(versions, (std::array{flat.instances_version, flat.casters_version, flat.bindings_version}));
    node->set_position({0, 0, -6});
    update();
    EXPECT_NE(flat.casters_version, versions[1]);
    EXPECT_EQ(flat.bounds.max.z, -5.5f);
}

TEST_F(Extraction, RowsThatLieUnusedAreGivenBack) {
    for (int i = 0; i < 2000; ++i) {
        add({0, 0, -5});
    }
    update();
    for (int i = 0; i < 1999; ++i) {
        scene->get_children().front()->detach();
    }
    EXPECT_THAT(drawn_labels(), ElementsAre(2000));
    EXPECT_LT(flat.rows.values().size(), 20U);
}

TEST_F(Extraction, ItStartsAfreshAfterAnError) {
    add({0, 0, -5});
    MeshData strip = *box->get_data();
    strip.mode = PrimitiveMode::TRIANGLE_STRIP;
    const auto bad = add({0, 0, -6}, Mesh::create(strip));
    update();
    bad->set_attrib(TessellationAttrib::create({}));
    EXPECT_THROW(update(), std::invalid_argument);
    bad->clear_attrib<TessellationAttrib>();
    EXPECT_THAT(drawn_labels(), ElementsAre(1, 2));
}

TEST_F(Extraction, ADrawListIsByProgramThenFrontToBackWithBlendedLast) {
    for (const float z : {-9.0f, -3.0f, -6.0f}) {
        add({0, 0, z}, Mesh::box());
        add({0, 0, z})->set_state(presets::flat({1, 0, 0, 1}));
        add({0, 0, z})
            ->set_state(presets::flat({1, 0, 0, 0.5f}))
            .set_attrib(CullFaceAttrib::create(CullMode::BACK));
    }
    add({0, 0, 5});
    EXPECT_THAT(drawn_labels(), ElementsAre(4, 7, 1, 5, 8, 2, 3, 9, 6));
    EXPECT_EQ(list.commands.size(), 5U);
    EXPECT_EQ(list.commands.back().phase, DrawPhase::LAYERED);
}

TEST_F(Extraction, TiesFollowTheGraphAndNotTheSlots) {
    const auto first = add({0, 0, -5});
    add({0, 0, -5}, Mesh::box());
    add({0, 0, -5})->set_casts_shadow(false);
    EXPECT_THAT(drawn_labels(), ElementsAre(1, 3, 2));
    scene->add(first->detach());
    EXPECT_THAT(drawn_labels(), ElementsAre(2, 3, 1));
    EXPECT_THAT(drawn_labels(true), ElementsAre(2, 1));
}

TEST_F(Extraction, TheLightGridListsEveryLightInRangeAndFewOthers) {
    std::mt19937 rng(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto somewhere = [&] {
        std::uniform_real_distribution<float> metres(-10, 10);
        return glm::vec3{metres(rng), metres(rng), metres(rng)};
    };
    add({0, 0, 0}, Mesh::box(20));
    for (int i = 0; i < 300; ++i) {
        scene->add(PointLight::create())->set_range(2).set_position(somewhere());
    }
    update();
    const std::vector<detail::Row> rows = make_light_table(flat, {});
    const auto grid = std::bit_cast<detail::LightGridRecord>(std::array{rows[0], rows[1]});
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 point = somewhere();
        const glm::ivec3 cell = glm::clamp(glm::ivec3((point - grid.origin) * grid.cells_per_metre),
                                           glm::ivec3(0), grid.size - 1);
        const detail::Row range =
            rows[grid.first_cell_row + (cell.z * grid.size.y + cell.y) * grid.size.x + cell.x];
        const std::span listed = std::span(rows).subspan(range.x, range.y - range.x);
        EXPECT_LT(listed.size(), 15U);
        for (std::uint32_t light = 0; light < flat.lights.size(); ++light) {
            const bool is_in_range = glm::distance(point, glm::vec3(flat.lights[light].world[3])) < 2;
            EXPECT_TRUE(!is_in_range || std::ranges::count(listed, detail::Row(light)) == 1);
        }
    }
}

} // namespace
} // namespace burnish
