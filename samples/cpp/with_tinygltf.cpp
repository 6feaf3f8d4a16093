// Draws a model that the program has loaded and edited with its own tinygltf.
#include <burnish/burnish.hpp>
#include <burnish/gltf/tinygltf.hpp>

#include <iostream>

namespace {

void draw(const std::string& model_path, const char* picture_path) {
    tinygltf::TinyGLTF reader;
    tinygltf::Model source;
    std::string error;
    std::string warning;
    if (!reader.LoadBinaryFromFile(&source, &error, &warning, model_path)) {
        throw std::runtime_error(error);
    }
    for (tinygltf::Material& material : source.materials) {
        material.pbrMetallicRoughness.baseColorFactor = {1, 1, 0, 1};
    }

    const std::shared_ptr<burnish::Model> model = burnish::from_tinygltf(source);
    for (const std::string& repaired : model->get_warnings()) {
        std::cerr << repaired << '\n';
    }
    burnish::render(*model).save(picture_path);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 3) {
        std::cerr << "usage: with_tinygltf MODEL.glb PICTURE\n";
        return 2;
    }
    try {
        draw(arguments[1], arguments[2]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
