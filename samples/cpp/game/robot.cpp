// The robot's skeleton and animations are written as a .glb in memory, and its body is made of shapes.
#include "robot.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

using namespace burnish::literals;

namespace {

constexpr const char* skeleton = R"("scenes": [{"nodes": [0]}], "nodes": [
    {"name": "Hips", "translation": [0, 0.8, 0], "children": [1, 2, 4]},
    {"name": "Spine", "children": [6, 7, 9]},
    {"name": "LeftHip", "translation": [0.13, 0, 0], "children": [3]},
    {"name": "LeftKnee", "translation": [0, -0.4, 0]},
    {"name": "RightHip", "translation": [-0.13, 0, 0], "children": [5]},
    {"name": "RightKnee", "translation": [0, -0.4, 0]},
    {"name": "LeftShoulder", "translation": [0.31, 0.5, 0]},
    {"name": "RightShoulder", "translation": [-0.31, 0.5, 0], "children": [8]},
    {"name": "RightHand", "translation": [0, -0.48, 0]},
    {"name": "Head", "translation": [0, 0.8, 0]}])";

/// One joint that swings about X, in degrees. Its phase is a share of the loop.
struct Swing {
    int joint;
    float middle;
    float reach;
    float phase;
};

struct Clip {
    const char* name;
    std::vector<Swing> swings;
};

std::vector<Clip> make_clips() {
    return {{"Idle", {{1, 0, 2, 0}, {7, -70, 4, 0}, {9, 0, 8, 0.25f}}},
            {"Walk",
             {{2, -5, 25, 0},
              {3, 20, 20, 0.25f},
              {4, -5, 25, 0.5f},
              {5, 20, 20, 0.75f},
              {6, 0, 25, 0.5f},
              {7, -80, 6, 0}}},
            {"Run",
             {{1, 20, 2, 0},
              {2, -20, 50, 0},
              {3, 55, 45, 0.25f},
              {4, -20, 50, 0.5f},
              {5, 55, 45, 0.75f},
              {6, 0, 65, 0.5f},
              {7, -115, 10, 0}}}};
}

constexpr int key_count = 13;

/// Collects the key frames, and the accessors that describe them. Accessor 0 holds the times.
class KeyFrames {
public:
    KeyFrames() {
        accessors_
            << R"({"bufferView": 0, "componentType": 5126, "type": "SCALAR", "min": [0], "max": [1], "count": )"
            << key_count << '}';
        for (int key = 0; key < key_count; ++key) {
            numbers_.push_back(static_cast<float>(key) / (key_count - 1));
        }
    }

    /// Returns the accessor of the swing's rotations.
    int add(const Swing& swing) {
        accessors_ << R"(, {"bufferView": 0, "componentType": 5126, "type": "VEC4", "count": )" << key_count
                   << R"(, "byteOffset": )" << bytes().size() << '}';
        for (int key = 0; key < key_count; ++key) {
            const float wave = std::sin(glm::radians(360 * (numbers_[key] + swing.phase)));
            const float half_angle = glm::radians(swing.middle + swing.reach * wave) / 2;
            numbers_.insert(numbers_.end(), {std::sin(half_angle), 0, 0, std::cos(half_angle)});
        }
        return ++last_accessor_;
    }

    std::span<const std::byte> bytes() const { return std::as_bytes(std::span(numbers_)); }
    std::string json() const {
        const std::string length = R"("byteLength": )" + std::to_string(bytes().size());
        return R"("buffers": [{)" + length + R"(}], "bufferViews": [{"buffer": 0, )" + length +
               R"(}], "accessors": [)" + accessors_.str() + ']';
    }

private:
    std::vector<float> numbers_;
    std::ostringstream accessors_;
    int last_accessor_ = 0;
};

std::string animation_json(const Clip& clip, KeyFrames& keys) {
    std::ostringstream samplers;
    std::ostringstream channels;
    for (std::size_t i = 0; i < clip.swings.size(); ++i) {
        const char* comma = i == 0 ? "" : ", ";
        samplers << comma << R"({"input": 0, "output": )" << keys.add(clip.swings[i]) << '}';
        channels << comma << R"({"sampler": )" << i << R"(, "target": {"path": "rotation", "node": )"
                 << clip.swings[i].joint << "}}";
    }
    return std::string(R"({"name": ")") + clip.name + R"(", "samplers": [)" + samplers.str() +
           R"(], "channels": [)" + channels.str() + "]}";
}

/// The container of glTF 2.0, section 4.4.
std::vector<std::byte> as_glb(std::string json, std::span<const std::byte> binary) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::vector<std::byte> file;
    const auto append = [&](std::span<const std::byte> bytes) {
        std::ranges::copy(bytes, std::back_inserter(file));
    };
    const auto append_words = [&](std::initializer_list<std::uint32_t> words) {
        append(std::as_bytes(std::span(words)));
    };
    const auto json_size = static_cast<std::uint32_t>(json.size());
    const auto binary_size = static_cast<std::uint32_t>(binary.size());
    append_words({0x46546C67, 2, 28 + json_size + binary_size, json_size, 0x4E4F534A});
    append(std::as_bytes(std::span(json)));
    append_words({binary_size, 0x004E4942});
    append(binary);
    return file;
}

void add_body(burnish::Model& robot) {
    using burnish::Mesh;
    const auto attach = [&](const char* joint, const std::shared_ptr<Mesh>& mesh, glm::vec3 position) {
        const auto part = robot.find(joint)->add(burnish::Node::create("part", mesh));
        part->set_position(position);
        return part;
    };
    const auto limb = Mesh::capsule(0.085f, 0.52f, 12);
    for (const char* joint :
         {"LeftHip", "LeftKnee", "RightHip", "RightKnee", "LeftShoulder", "RightShoulder"}) {
        attach(joint, limb, {0, -0.17f, 0});
    }
    attach("Spine", Mesh::capsule(0.24f, 0.72f, 20), {0, 0.28f, 0});
    attach("Head", Mesh::sphere(0.19f, 20), {0, 0, 0});
    attach("Head", Mesh::box({0.26f, 0.08f, 0.12f}), {0, 0.02f, 0.14f})
        ->set_state(burnish::presets::pbr("black"_color, 0, 0.2f));
}

} // namespace

std::shared_ptr<burnish::Model> make_robot() {
    KeyFrames keys;
    std::string animations;
    for (const Clip& clip : make_clips()) {
        animations += (animations.empty() ? "" : ", ") + animation_json(clip, keys);
    }
    const std::string json = std::string(R"({"asset": {"version": "2.0"}, )") + skeleton + ", " +
                             keys.json() + R"(, "animations": [)" + animations + "]}";
    std::shared_ptr<burnish::Model> robot = burnish::load(as_glb(json, keys.bytes()));
    add_body(*robot);
    return robot;
}
