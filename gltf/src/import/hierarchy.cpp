#include "import/hierarchy.hpp"

#include "import/materials.hpp"

namespace burnish::gltf {
namespace {

class NodeImporter {
public:
    NodeImporter(const aiScene& scene, std::span<const std::optional<Index>> meshes, const LoadBudget& budget,
                 GltfWriter& writer)
        : scene_(scene), meshes_(meshes), nodes_left_(budget.nodes), writer_(writer) {}

    ImportedNodes run(const glm::mat4& root_matrix) && {
        std::vector<const aiNode*> sources{scene_.mRootNode};
        add_node(text_of(scene_.mRootNode->mName), root_matrix, std::nullopt);
        for (Index index = 0; index < sources.size(); ++index) {
            const aiNode& source = *sources[index];
            result_.by_name.try_emplace(text_of(source.mName), index);
            for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
                add_node(text_of(child->mName), to_glm(child->mTransformation), index);
                sources.push_back(child);
            }
        }
        for (Index index = 0; index < sources.size(); ++index) {
            add_meshes(*sources[index], index);
        }
        writer_.append("/scenes", {{"nodes", Json::array({0})}});
        return std::move(result_);
    }

private:
    Json& node_at(Index index) { return writer_.at("/nodes")[index]; }

    Index add_node(std::string_view name, const glm::mat4& matrix, std::optional<Index> parent) {
        nodes_left_.take(1, "the number of nodes");
        Json json{{"name", valid_name(name)}};
        if (matrix != glm::mat4(1)) {
            for (const float number : detail::floats_of(matrix)) {
                json["matrix"].push_back(std::isfinite(number) ? Json(number) : Json());
            }
        }
        const Index index = writer_.append("/nodes", std::move(json));
        if (parent) {
            node_at(*parent)["children"].push_back(index);
        }
        return index;
    }

    /// A glTF node has one mesh and one skin, so each of several meshes gets a child.
    void add_meshes(const aiNode& source, Index index) {
        for (const unsigned number : std::span(source.mMeshes, source.mNumMeshes)) {
            const std::optional<Index> written = number < meshes_.size() ? meshes_[number] : std::nullopt;
            if (!written) {
                continue;
            }
            const aiMesh& mesh = *scene_.mMeshes[number];
            const Index holder =
                source.mNumMeshes == 1 ? index : add_node(text_of(mesh.mName), glm::mat4(1), index);
            node_at(holder)["mesh"] = *written;
            if (mesh.mNumBones > 0) {
                const Index skin = add_skin(mesh, holder);
                node_at(holder)["skin"] = skin;
            }
            if (mesh.mNumAnimMeshes > 0) {
                result_.morphed[text_of(source.mName)].emplace_back(holder, mesh.mNumAnimMeshes);
            }
        }
    }

    /// The last joint follows the mesh's own node, and so does a bone that has no node. As glTF lets a skin
    /// name a node only once, those joints are new nodes.
    Index add_skin(const aiMesh& mesh, Index holder) {
        std::vector<Index> joints;
        std::vector<glm::mat4> matrices;
        std::set<Index> used;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto found = result_.by_name.find(text_of(bone->mName));
            const bool has_node = found != result_.by_name.end();
            const Index node = has_node ? found->second : holder;
            joints.push_back(has_node && used.insert(node).second ? node : add_node("", glm::mat4(1), node));
            matrices.push_back(has_node ? to_glm(bone->mOffsetMatrix) : glm::mat4(1));
        }
        joints.push_back(add_node("", glm::mat4(1), holder));
        matrices.emplace_back(1);
        return writer_.append("/skins",
                              {{"joints", joints}, {"inverseBindMatrices", add_floats(matrices, writer_)}});
    }

    const aiScene& scene_;
    std::span<const std::optional<Index>> meshes_;
    Budget nodes_left_; ///< A copy, since `check` charges the real budget later.
    GltfWriter& writer_;
    ImportedNodes result_;
};

} // namespace

ImportedNodes import_nodes(const aiScene& scene, const glm::mat4& root_matrix,
                           std::span<const std::optional<Index>> meshes, const LoadBudget& budget,
                           GltfWriter& writer) {
    return NodeImporter(scene, meshes, budget, writer).run(root_matrix);
}

} // namespace burnish::gltf
