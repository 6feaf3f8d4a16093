#include "write/gltf_writer.hpp"

#include <burnish/core/detail/base64.hpp>

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace burnish::gltf {
namespace {

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

std::string_view type_name(std::size_t width) {
    return width == 16 ? "MAT4" : detail::names("SCALAR", "VEC2", "VEC3", "VEC4").at(width - 1);
}

void add_bounds(Json& accessor, std::span<const std::byte> bytes, std::size_t width) {
    const std::span numbers(reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float));
    Numbers low(width, numbers.empty() ? 0 : HUGE_VALF);
    Numbers high(width, numbers.empty() ? 0 : -HUGE_VALF);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        low[i % width] = std::min(low[i % width], numbers[i]);
        high[i % width] = std::max(high[i % width], numbers[i]);
    }
    accessor["min"] = low;
    accessor["max"] = high;
}

std::set<std::string> find_extensions(const Json& root) {
    std::set<std::string> names;
    for (std::vector pending{&root}; !pending.empty();) {
        const Json& json = *pending.back();
        pending.pop_back();
        if (const auto extensions = json.find("extensions"); extensions != json.end()) {
            for (const auto& extension : extensions->items()) {
                names.insert(extension.key());
            }
        }
        for (auto child = json.begin(); child != json.end(); ++child) {
            if (child->is_structured() && !(json.is_object() && child.key() == "extras")) {
                pending.push_back(&*child);
            }
        }
    }
    return names;
}

} // namespace

Json to_json(std::span<const float> numbers, bool always_array) {
    Json array = Json::array();
    for (const float number : numbers) {
        const std::string digits = fmt::format("{}", number);
        double shortest = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), shortest);
        array.push_back(shortest);
    }
    return numbers.size() == 1 && !always_array ? array.front() : array;
}

Index GltfWriter::append(std::string_view array, Json element) {
    Json& elements = at(array);
    elements.push_back(std::move(element));
    return elements.size() - 1;
}

Index GltfWriter::intern(std::string_view array, Json element) {
    const auto [entry, is_new] = interned_.try_emplace(
        std::string(array) + element.dump(-1, ' ', false, Json::error_handler_t::replace));
    if (is_new) {
        entry->second = append(array, std::move(element));
    }
    return entry->second;
}

Index GltfWriter::add_view(std::span<const std::byte> bytes, ViewTarget target) {
    Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (target != ViewTarget::NONE) {
        view["target"] = target;
    }
    binary_.insert(binary_.end(), bytes.begin(), bytes.end());
    binary_.resize(padded(binary_.size()));
    return append("/bufferViews", std::move(view));
}

Index GltfWriter::add_accessor(std::span<const std::byte> bytes, const Format& format, std::size_t count,
                               ViewTarget target, bool with_bounds) {
    Json accessor{{"componentType", format.type}, {"type", type_name(format.width)}, {"count", count}};
    if (!bytes.empty()) {
        accessor["bufferView"] = add_view(bytes, target);
    }
    if (with_bounds) {
        add_bounds(accessor, bytes, format.width);
    }
    return append("/accessors", std::move(accessor));
}

void GltfWriter::warn_of_loss(const Node& node, std::string_view what) {
    if (losses_.emplace(what).second) {
        const std::string place =
            node.get_name().empty() ? "an unnamed node" : fmt::format("node '{}'", node.get_name());
        warnings_.push_back(fmt::format("glTF cannot hold {} (first at {})", what, place));
    }
}

std::string GltfWriter::dump(int indent) {
    if (const std::set<std::string> used = find_extensions(json_); !used.empty()) {
        json_["extensionsUsed"] = used;
    }
    if (!required_.empty()) {
        json_["extensionsRequired"] = required_;
    }
    if (!binary_.empty()) {
        at("/buffers/0/byteLength") = binary_.size();
    }
    return json_.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string GltfWriter::finish_gltf() {
    if (!binary_.empty()) {
        at("/buffers/0/uri") = "data:application/octet-stream;base64," + detail::encode_base64(binary_);
    }
    return dump(1) + '\n';
}

std::pair<Json, std::vector<std::byte>> GltfWriter::finish_in_memory() && {
    at("/buffers/0/byteLength") = binary_.size();
    return {std::move(json_), std::move(binary_)};
}

// Writes the GLB container (glTF 2.0, section 4.4).
std::vector<std::byte> GltfWriter::finish_glb() {
    std::string text = dump(-1);
    text.resize(padded(text.size()), ' ');
    const std::size_t length = 20 + text.size() + (binary_.empty() ? 0 : 8 + binary_.size());
    if (length > std::numeric_limits<std::uint32_t>::max()) {
        throw Error("a .glb holds at most 4 GiB: save a .gltf");
    }

    std::vector<std::byte> file;
    file.reserve(length);
    const auto put = [&](const auto& values) {
        std::ranges::copy(std::as_bytes(std::span(values)), std::back_inserter(file));
    };
    const auto put_word = [&](std::size_t word) { put(std::array{static_cast<std::uint32_t>(word)}); };
    put(std::string_view("glTF"));
    put_word(2);
    put_word(length);
    put_word(text.size());
    put(std::string_view("JSON"));
    put(text);
    if (!binary_.empty()) {
        put_word(binary_.size());
        put(std::string_view("BIN\0", 4));
        file.insert(file.end(), binary_.begin(), binary_.end());
    }
    return file;
}

} // namespace burnish::gltf
