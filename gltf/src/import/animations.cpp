#include "import/hierarchy.hpp"
#include "import/materials.hpp"

namespace burnish::gltf {
namespace {

class AnimationImporter {
public:
    AnimationImporter(const aiAnimation& source, const ImportedNodes& nodes, LoadBudget& budget,
                      GltfWriter& writer)
        : source_(source), nodes_(nodes), budget_(budget), writer_(writer) {}

    void run() && {
        for (const aiNodeAnim* channel : std::span(source_.mChannels, source_.mNumChannels)) {
            if (const auto node = nodes_.by_name.find(text_of(channel->mNodeName));
                node != nodes_.by_name.end()) {
                add_placement(*channel, node->second);
            }
        }
        for (const aiMeshMorphAnim* channel :
             std::span(source_.mMorphMeshChannels, source_.mNumMorphMeshChannels)) {
            const std::string_view name = text_of(channel->mName); // FBX's ends in "*" and a number.
            const auto holders =
                nodes_.morphed.find(nodes_.morphed.contains(name) ? name : name.substr(0, name.rfind('*')));
            if (holders != nodes_.morphed.end()) {
                for (const auto& [node, targets] : holders->second) {
                    add_weights(*channel, node, targets);
                }
            }
        }
        if (!json_.is_null()) {
            json_["name"] = valid_name(text_of(source_.mName));
            writer_.append("/animations", std::move(json_));
        }
    }

private:
    void add_placement(const aiNodeAnim& channel, Index node) {
        const auto add_vector = [](const aiVectorKey& key, Numbers& values) {
            values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
        };
        add_channel(node, "translation", std::span(channel.mPositionKeys, channel.mNumPositionKeys),
                    add_vector);
        add_channel(node, "scale", std::span(channel.mScalingKeys, channel.mNumScalingKeys), add_vector);
        add_channel(node, "rotation", std::span(channel.mRotationKeys, channel.mNumRotationKeys),
                    [](const aiQuatKey& key, Numbers& values) {
                        values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
                    });
    }

    /// A key lists only some of the targets. The others keep the weights that they had.
    void add_weights(const aiMeshMorphAnim& channel, Index node, std::size_t targets) {
        budget_.decoded_bytes.take(channel.mNumKeys * targets * sizeof(float), "a morph animation");
        Numbers weights(targets);
        add_channel(node, "weights", std::span(channel.mKeys, channel.mNumKeys),
                    [&](const aiMeshMorphKey& key, Numbers& values) {
                        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                            if (key.mValues[i] < targets) {
                                weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
                            }
                        }
                        values.insert(values.end(), weights.begin(), weights.end());
                    });
    }

    /// glTF's times start at 0 or later, and rise.
    template <class Key, class AddValue>
    void add_channel(Index node, const char* path, std::span<Key> keys, AddValue add_value) {
        constexpr double usual_ticks_per_second = 25;
        const double rate = source_.mTicksPerSecond > 0 ? source_.mTicksPerSecond : usual_ticks_per_second;
        Numbers times;
        Numbers values;
        for (const Key& key : keys) {
            const auto time = static_cast<float>(key.mTime / rate);
            if (times.empty() ? time >= 0 || &key == &keys.back() : time > times.back()) {
                times.push_back(std::max(time, 0.0f));
                add_value(key, values);
            }
        }
        if (!times.empty()) {
            json_["channels"].push_back(
                {{"sampler", json_["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
            json_["samplers"].push_back(
                {{"input", add_floats(times, writer_)}, {"output", add_floats(values, writer_)}});
        }
    }

    const aiAnimation& source_;
    const ImportedNodes& nodes_;
    LoadBudget& budget_;
    GltfWriter& writer_;
    Json json_;
};

} // namespace

void import_animations(const aiScene& scene, const ImportedNodes& nodes, LoadBudget& budget,
                       GltfWriter& writer) {
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        AnimationImporter(*animation, nodes, budget, writer).run();
    }
}

} // namespace burnish::gltf
