// Loading has four steps, each in its folder: read, check, decode, build.
#include <burnish/gltf/load.hpp>

#include "build/build.hpp"
#include "check/check.hpp"

#include <burnish/core/detail/files.hpp>

namespace burnish {
namespace gltf {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<Model> load_model(const SharedArray<std::byte>& file, std::string name, const std::optional<fs::path>& folder,
                                  const LoadOptions& options) {
    Budget budget(options.limits);
    Warnings warnings;
    budget.file_bytes.take(file.size(), "the file");
    const Container container = read_container(file.span(), budget);
    Resources resources(folder, options.root, budget);

    Document document = check(Element(container.json, warnings), budget);
    const Selection selection = select(document, options.scene, budget);

    const Views views(document, container.binary ? SharedArray(file.storage(), *container.binary) : SharedArray<std::byte>(), resources);
    Accessors accessors(document, views);
    const Decoded decoded = decode(document, selection, views, accessors, resources, budget, warnings);

    auto contents = std::make_unique<Contents>();
    const Graph graph = build_graph(document, selection, decoded, accessors, options.lights, *contents);
    build_clips(document, graph.groups, accessors, *contents);
    contents->asset = std::move(document.asset);
    contents->variants = std::move(document.variants);
    contents->warnings = warnings.list();

    auto model = std::make_shared<Model>(std::move(name), std::move(contents));
    for (const std::shared_ptr<Node>& root : graph.roots) {
        model->add(root);
    }
    return model;
}

} // namespace
} // namespace gltf

std::shared_ptr<Model> load(const std::filesystem::path& path, const LoadOptions& options) {
    const SharedArray<std::byte> file = detail::read_file(path, options.limits.file_bytes);
    try {
        return gltf::load_model(file, path.filename().string(), std::filesystem::absolute(path).parent_path(),
                                options);
    } catch (const LoadError& error) {
        throw LoadError(fmt::format("{}: {}", path.string(), error.what()));
    } catch (const NotFoundError& error) {
        throw NotFoundError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& model) {
    gltf::Budget budget({});
    gltf::Warnings ignored;
    const std::vector<std::byte> file = detail::read_file(model, budget.limits.file_bytes);
    const gltf::Container container = gltf::read_container(file, budget);
    gltf::Resources resources(std::filesystem::absolute(model).parent_path(), std::nullopt, budget);
    std::vector<std::filesystem::path> files;
    for (const char* array : {"buffers", "images"}) {
        for (const gltf::Element& element : gltf::Element(container.json, ignored)[array].items()) {
            const std::string uri = element["uri"].text_or_empty();
            if (!uri.empty() && !gltf::is_data_uri(uri) && !gltf::is_on_network(uri)) {
                files.push_back(resources.locate(uri));
            }
        }
    }
    return files;
}

std::shared_ptr<Model> load(std::span<const std::byte> file, const LoadOptions& options) {
    gltf::Budget(options.limits).file_bytes.take(file.size(), "the file"); // Before it is copied.
    return gltf::load_model(std::vector(file.begin(), file.end()), "", options.root, options);
}

} // namespace burnish
