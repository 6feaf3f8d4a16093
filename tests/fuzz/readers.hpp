/// What the fuzzers run, and the tests run again on every seed and finding. Anything but a `LoadError` is a
/// bug.
#pragma once

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>
#include <burnish/gltf/load.hpp>
#include <burnish/shading/material_file.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

namespace burnish::fuzz {

inline void read_model(std::span<const std::byte> file) {
    const Limits small{.decoded_bytes = 64U << 20U, .vertices = 200'000, .nodes = 10'000, .image_side = 1024};
    const std::shared_ptr<Model> model = load(file, {.limits = small});
    for (const Animation& animation : model->get_animations()) {
        model->pose(animation.index, animation.duration / 2);
    }
    for (int variant = 0; variant < std::ssize(model->get_variants()); ++variant) {
        model->set_variant(variant);
    }
    model->bounds();
}

/// Keeps a fuzzer to its own format, since other formats go to other libraries.
inline bool has_signature_of(std::string_view reader, std::span<const std::byte> file) {
    const std::string_view text = detail::as_text(file);
    return (reader == "gltf" &&
            (text.starts_with("glTF") || text.starts_with("{\"") || text.starts_with("{\n"))) ||
           (reader == "dds" && text.starts_with("DDS ")) ||
           (reader == "ktx2" && text.starts_with("\xABKTX 20\xBB\r\n\x1A\n")) ||
           (reader == "exr" && text.starts_with("v/1\x01"));
}

/// `reader` is "gltf", "material", "dds", "ktx2" or "exr". Returns whether the file was accepted.
inline bool read(std::string_view reader, std::span<const std::byte> file) {
    try {
        if (reader == "material") {
            PbrShaderGenerator().generate(load_material(file), *Mesh::plane());
        } else if (!has_signature_of(reader, file)) {
            return false;
        } else if (reader == "gltf") {
            read_model(file);
        } else {
            decode_image(file, 1024);
        }
        return true;
    } catch (const LoadError&) {
        return false;
    }
}

} // namespace burnish::fuzz
