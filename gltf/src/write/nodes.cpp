#include "write/write.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/posing.hpp>
#include <burnish/core/scene.hpp>
#include <burnish/core/shadow_catcher.hpp>

namespace burnish::gltf {
namespace {

Json name_and_extras(const Node& node) {
    Json json = node.get_name().empty() ? Json::object() : Json{{"name", node.get_name()}};
    write_extras(node, json);
    return json;
}

class NodeWriter {
public:
    NodeWriter(const ExportList& export_list, GltfWriter& writer)
        : export_list_(export_list), writer_(writer) {}

    void write(const Node& root) {
        Json roots = Json::array();
        for (const ExportList::Entry& entry : export_list_.entries) {
            const Index index = writer_.append("/nodes", describe(entry));
            (entry.parent ? node_at(*entry.parent)["children"] : roots).push_back(index);
        }
        for (Index index = 0; index < export_list_.entries.size(); ++index) {
            const std::vector<ExportList::Item>& primitives = export_list_.entries[index].primitives;
            if (!primitives.empty() && is_skinned(*primitives.front().node)) {
                const Index skin = write_skin(*primitives.front().node);
                node_at(index)["skin"] = skin;
            }
        }
        if (const Node* parent = root.parent_link();
            parent && !roots.empty() && parent->get_world_matrix() != glm::mat4(1)) {
            roots = Json::array({add_holder(detail::world_matrix_of(parent), roots, *parent)});
        }
        if (!stand_ins_.empty()) { // The joints of a skin need a common root.
            for (const Index stand_in : stand_ins_) {
                roots.push_back(stand_in);
            }
            roots = Json::array({add_holder(detail::Affine(1), roots, root)});
        }
        Json scene = name_and_extras(root);
        if (export_list_.entry_of.contains(&root)) {
            scene.erase("extras"); // Its node has them.
        }
        if (!roots.empty()) {
            scene["nodes"] = roots;
        }
        writer_.at("/scene") = writer_.append("/scenes", scene);
    }

private:
    Json& node_at(Index index) { return writer_.at("/nodes")[index]; }

    Json describe(const ExportList::Entry& entry) {
        const Node& node = *entry.node;
        Json json = name_and_extras(node);
        place(json, node.get_transform(), node.get_precise_position(), node);
        if (!node.get_visible()) {
            at_pointer(json, "/extensions/KHR_node_visibility/visible") = false;
        }
        if (entry.camera) {
            json["camera"] = write_camera(*entry.camera);
        }
        if (entry.light) {
            at_pointer(json, "/extensions/KHR_lights_punctual/light") = write_light(*entry.light);
        }
        return json;
    }

    void place(Json& json, const Transform& transform, const glm::dvec3& position, const Node& node) {
        const glm::quat& turn = transform.rotation;
        if (position != glm::dvec3(0)) {
            json["translation"] = {position.x, position.y, position.z};
        }
        if (turn != Transform().rotation) {
            json["rotation"] = to_json(std::array{turn.x, turn.y, turn.z, turn.w});
        }
        if (transform.scale != glm::vec3(1)) {
            json["scale"] = to_json(detail::floats_of(transform.scale));
        }
        if (glm::length(transform.shear) > 1e-4f) {
            writer_.warn_of_loss(node, "the shear of a node's matrix");
        }
    }

    Index add_holder(const detail::Affine& matrix, const Json& children, const Node& cause) {
        Json json = children.empty() ? Json::object() : Json{{"children", children}};
        place(json, Transform::from_matrix(glm::mat4(glm::dmat4(matrix))), matrix[3], cause);
        return writer_.append("/nodes", json);
    }

    /// A joint that lies outside the subtree, or no longer exists, is replaced by a static placeholder node.
    Index write_skin(const Node& user) {
        const Skin& skin = *user.get_skin();
        const std::size_t count = std::max(skin.joints.size(), user.get_mesh()->get_bounds()->joints.size());
        const auto [entry, is_new] = skins_.try_emplace({&skin, count});
        if (!is_new) {
            return entry->second;
        }
        Json joints = Json::array();
        std::vector<glm::mat4> matrices;
        for (std::size_t i = 0; i < count; ++i) {
            const std::shared_ptr<const Node> joint =
                i < skin.joints.size() ? skin.joints[i].lock() : nullptr;
            const auto inside = export_list_.entry_of.find(joint.get());
            joints.push_back(
                inside != export_list_.entry_of.end()
                    ? inside->second
                    : stand_ins_.emplace_back(add_holder(detail::world_matrix_of(joint.get()), {}, user)));
            matrices.push_back(joint ? skin.inverse_bind_matrices[i] : glm::mat4(1));
        }
        const Index accessor = writer_.add_accessor(std::as_bytes(std::span(matrices)),
                                                    {ComponentType::FLOAT, 16}, count, ViewTarget::NONE);
        return entry->second =
                   writer_.append("/skins", {{"joints", joints}, {"inverseBindMatrices", accessor}});
    }

    static void write_fields(Json& json, const Node& node, Collection collection,
                             const std::function<bool(std::string_view)>& wanted) {
        for (const NodeField& field : node_fields()) {
            if (field.collection == collection && wanted(field.pointer)) {
                at_pointer(json, field.pointer) = to_json(field.get(node));
            }
        }
    }

    Index write_camera(const Camera& camera) {
        Lens lens = camera.get_lens();
        if (const LensModel model = std::exchange(lens.model, LensModel::PINHOLE);
            model != LensModel::PINHOLE) {
            writer_.warn_of_loss(camera, "a lens that bends its rays, which is written as a pinhole");
            lens.distortion.clear();
        }
        if (const std::optional<Calibration> calibration = std::exchange(lens.calibration, std::nullopt)) {
            writer_.warn_of_loss(camera, "a camera's calibration, of which only the field of view is kept");
            const auto height = static_cast<float>(calibration->size.height);
            lens.fov_y = glm::degrees(2 * std::atan(height / 2 / calibration->intrinsics[1].y));
            lens.aspect = static_cast<float>(calibration->size.width) / height;
        }
        if (lens.aperture > 0) {
            writer_.warn_of_loss(camera, "a camera's aperture and focus distance");
        }
        // glTF has no automatic near and far planes, so these are the defaults of
        // `Camera::projection_matrix`.
        const bool perspective = lens.projection == Projection::PERSPECTIVE;
        if (lens.near.value_or(0) < 0) {
            writer_.warn_of_loss(camera, "a near plane behind the camera");
        }
        lens.near =
            std::max(lens.near.value_or(perspective ? std::min(0.01f, lens.far.value_or(1) / 2) : 0), 0.0f);
        if (!perspective && lens.far.value_or(0) <= 0) {
            lens.far = *lens.near + 1000;
        }

        Json json = name_and_extras(camera);
        json["type"] = to_string(lens.projection);
        write_fields(json, *Camera::create(lens), Collection::CAMERAS, [&](std::string_view pointer) {
            return pointer.substr(1).starts_with(to_string(lens.projection)) &&
                   (lens.far || !pointer.ends_with("zfar")) &&
                   (lens.aspect || !pointer.ends_with("aspectRatio"));
        });
        return writer_.append(pointer_of(Collection::CAMERAS), json);
    }

    Index write_light(const Light& light) {
        LightValues values = light.get_values();
        if (values.kind != LightKind::DIRECTIONAL && values.decay != 2) {
            writer_.warn_of_loss(light, "a light's decay");
        }
        const float peak = std::max({values.color.r, values.color.g, values.color.b, 1.0f});
        values.color /= peak;
        values.intensity = std::min(values.intensity * peak, detail::unbounded);
        values.outer_angle =
            std::clamp(values.outer_angle, 1e-3f, 89.9999f); // Rounding must not pass a right angle.
        values.inner_angle = std::min(values.inner_angle, values.outer_angle * 0.9999f);

        Json json = name_and_extras(light);
        json["type"] = to_string(values.kind);
        write_fields(json, *Light::create(values), Collection::LIGHTS, [&](std::string_view pointer) {
            if (pointer == "/range") {
                return values.range && values.kind != LightKind::DIRECTIONAL;
            }
            return values.kind == LightKind::SPOT || !pointer.starts_with("/spot");
        });
        return writer_.append(pointer_of(Collection::LIGHTS), json);
    }

    const ExportList& export_list_;
    GltfWriter& writer_;
    std::map<std::pair<const Skin*, std::size_t>, Index> skins_;
    std::vector<Index> stand_ins_;
};

void report_losses(const Node& root, GltfWriter& writer) {
    traverse(root, 0, [&](const Node& node, int) {
        if (dynamic_cast<const ShadowCatcher*>(&node)) {
            writer.warn_of_loss(node, "a shadow catcher");
        }
        if (node.get_label()) {
            writer.warn_of_loss(node, "labels");
        }
        if (node.get_casts_shadow() == (dynamic_cast<const Light*>(&node) != nullptr)) {
            writer.warn_of_loss(node, "casts_shadow");
        }
        if (const auto* scene = dynamic_cast<const Scene*>(&node)) {
            const std::shared_ptr<Environment>& environment = scene->get_environment();
            if (environment && environment->get_image() != studio_image()) {
                writer.warn_of_loss(node, "an environment");
            }
            if (scene->get_background() != Background::transparent()) {
                writer.warn_of_loss(node, "a background");
            }
        }
        return std::optional(0);
    });
}

} // namespace

void write_nodes(const Node& root, const ExportList& export_list, GltfWriter& writer) {
    NodeWriter(export_list, writer).write(root);
    report_losses(root, writer);
}

} // namespace burnish::gltf
