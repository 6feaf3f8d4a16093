#include "decode/decode.hpp"

#include "decode/draco.hpp"
#include "decode/images.hpp"
#include "decode/primitives.hpp"

#include <burnish/core/detail/parallel.hpp>

namespace burnish::gltf {

Decoded decode(const Document& document, const Selection& selection, Views& views, Accessors& accessors,
               Resources& resources, LoadBudget& budget, Warnings& warnings) {
    Decoded decoded{.meshes = decltype(decoded.meshes)(document.meshes.size()),
                    .textures = decltype(decoded.textures)(document.textures.size())};
    Images images(document, views, resources, budget);
    std::map<Index, Index> image_of_texture;
    for (const Index texture : selection.textures) {
        if (const std::optional<Index> image = images.open(document.textures[texture], warnings)) {
            image_of_texture[texture] = *image;
        }
    }

    views.read();

    std::vector<std::function<void(Warnings&)>> tasks;
    for (const Index image : images.opened()) {
        tasks.emplace_back([&images, image](Warnings& own) { images.decode(image, own); });
    }
    for (const Index mesh : selection.meshes) {
        decoded.meshes[mesh].resize(document.meshes[mesh].primitives.size());
        for (std::size_t i = 0; i < decoded.meshes[mesh].size(); ++i) {
            const Primitive& primitive = document.meshes[mesh].primitives[i];
            if (primitive.draco) {
                charge_draco(views[primitive.draco->view], primitive, document, budget);
            }
            tasks.emplace_back([&, mesh, i](Warnings& own) {
                decoded.meshes[mesh][i] = decode_primitive(primitive, document, views, accessors, own);
            });
        }
    }
    std::vector<Warnings> task_warnings(tasks.size());
    detail::parallel_for(tasks.size(), [&](std::size_t task) { tasks[task](task_warnings[task]); });
    for (const Warnings& own : task_warnings) {
        warnings.add(own);
    }

    // Deduplicates textures, so that their maps share a sampler and their nodes a draw call.
    std::map<Index, std::vector<std::shared_ptr<Texture>>> textures_of_image;
    for (const auto& [texture, image] : image_of_texture) {
        if (!images[image]) {
            continue;
        }
        std::vector<std::shared_ptr<Texture>>& made = textures_of_image[image];
        const TextureOptions& options = document.textures[texture].options;
        const auto alike = std::ranges::find(made, options, &Texture::get_options);
        decoded.textures[texture] =
            alike != made.end() ? *alike : made.emplace_back(Texture::create(images[image], options));
    }
    return decoded;
}

} // namespace burnish::gltf
