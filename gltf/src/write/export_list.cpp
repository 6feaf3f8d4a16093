#include "write/export_list.hpp"

#include <burnish/core/scene.hpp>
#include <burnish/core/shadow_catcher.hpp>
#include <burnish/core/skin.hpp>

#include <unordered_set>

namespace burnish::gltf {
namespace {

class ExportListBuilder {
public:
    ExportListBuilder(const Node& root, ExportList& export_list) : root_(root), export_list_(export_list) {
        for (const Node* above = root.parent_link(); above; above = above->parent_link()) {
            survey(*above);
        }
        traverse(root, 0, [this](const Node& node, int) {
            survey(node);
            return std::optional(0);
        });
    }

    void run() {
        struct Inherited {
            RenderState state;
            std::optional<Index> entry;
        };
        const Node* parent = root_.parent_link();
        traverse(root_, Inherited{parent ? parent->get_net_state() : RenderState(), std::nullopt},
                 [this](const Node& node, const Inherited& above) {
                     const bool is_left_out = &node == &root_ && is_mere_container();
                     return std::optional(Inherited{
                         node.inherit(above.state),
                         is_left_out ? std::nullopt : std::optional(add(node, above.state, above.entry))});
                 });
    }

private:
    void survey(const Node& node) {
        if (const Skin* skin = node.get_skin().get(); skin && skins_.insert(skin).second) {
            for (const std::weak_ptr<Node>& joint : skin->joints) {
                joints_.insert(joint.lock().get());
            }
        }
        const auto* model = dynamic_cast<const Model*>(&node);
        if (!model) {
            return;
        }
        const Contents& contents = *export_list_.models.emplace_back(&model->contents());
        for (const Part& part : contents.parts) {
            leaves_[part.node.lock().get()] = {.model = &contents, .part = &part};
        }
        for (const std::shared_ptr<Camera>& camera : contents.cameras) {
            leaves_[camera.get()];
        }
        for (const std::shared_ptr<Light>& light : contents.lights) {
            leaves_[light.get()];
        }
    }

    bool is_plain(const Node& node) const {
        return node.get_matrix() == glm::mat4(1) && node.get_visible() && !joints_.contains(&node);
    }

    /// A model or scene is the glTF scene itself, unless joints need it as their common root.
    bool is_mere_container() const {
        const Node* child = root_.first_child_link();
        return (dynamic_cast<const Model*>(&root_) || dynamic_cast<const Scene*>(&root_)) &&
               is_plain(root_) && !root_.get_mesh() &&
               (skins_.empty() || !child || !child->next_sibling_link());
    }

    bool folds_into(const Node& node, const ExportList::Entry& parent) const {
        if (!leaves_.contains(&node) || !is_plain(node) || node.first_child_link()) {
            return false;
        }
        if (dynamic_cast<const Camera*>(&node)) {
            return !parent.camera && !node.get_mesh();
        }
        if (dynamic_cast<const Light*>(&node)) {
            return !parent.light && !node.get_mesh();
        }
        const Node& first = parent.primitives.empty() ? node : *parent.primitives.front().node;
        return node.get_extras().empty() && first.get_name() == node.get_name() &&
               first.get_skin() == node.get_skin() && first.get_morph_weights() == node.get_morph_weights();
    }

    Index add(const Node& node, const RenderState& inherited, std::optional<Index> parent) {
        const bool folds = parent && folds_into(node, export_list_.entries[*parent]);
        if (!folds) {
            export_list_.entries.push_back({.node = &node, .parent = parent});
        }
        const Index index = export_list_.entry_of[&node] = folds ? *parent : export_list_.entries.size() - 1;
        ExportList::Entry& entry = export_list_.entries[index];
        if (const auto* camera = dynamic_cast<const Camera*>(&node)) {
            entry.camera = camera;
        }
        if (const auto* light = dynamic_cast<const Light*>(&node)) {
            entry.light = light;
        }
        if (node.get_mesh() && !dynamic_cast<const ShadowCatcher*>(&node) &&
            node.get_mesh()->get_data()->element_count() > 0) {
            ExportList::Item& item = entry.primitives.emplace_back(
                leaves_.contains(&node) ? leaves_.at(&node) : ExportList::Item());
            item.node = &node;
            item.inherited = inherited;
        }
        return index;
    }

    const Node& root_;
    ExportList& export_list_;
    std::unordered_map<const Node*, ExportList::Item> leaves_;
    std::unordered_set<const Skin*> skins_;
    std::unordered_set<const Node*> joints_;
};

} // namespace

ExportList::ExportList(const Node& root) { ExportListBuilder(root, *this).run(); }

} // namespace burnish::gltf
