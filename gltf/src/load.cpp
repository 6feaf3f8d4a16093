// Loading has four steps, each in its folder: read (or import), check, decode, build.
#include <burnish/gltf/load.hpp>

#include "build/build.hpp"
#include "check/check.hpp"
#include "import/import.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/gltf/detail/model_files.hpp>

namespace burnish {
namespace gltf {
namespace {

namespace fs = std::filesystem;

Blob open_model(const fs::path& path, const Limits& limits) {
    const detail::FileReader file(path, UINT64_MAX);
    if (file.size() > limits.file_bytes) {
        throw LimitError(fmt::format("{}: its {} bytes are past the limit of {} (Limits.file_bytes)",
                                     path.string(), file.size(), limits.file_bytes));
    }
    return {file.size(), std::bind_front(&detail::FileReader::read, file)};
}

Container read_model(const Blob& file, const fs::path& name, const LoadOptions& options, Resources& resources,
                     LoadBudget& budget, Warnings& warnings) {
    const std::optional<ImportFormat> format = detect_format(file, name);
    return format ? import_model({file, *format, name, options.up.has_value()}, resources, budget, warnings)
                  : read_container(file, budget, warnings);
}

/// The node that the file's roots go below. It leaves the model's own transform to the caller.
std::shared_ptr<Node> add_frame_of_reference(const std::shared_ptr<Model>& model, const glm::dvec3& origin,
                                             std::optional<UpAxis> up) {
    std::shared_ptr<Node> parent = model;
    if (origin != glm::dvec3(0)) {
        parent = parent->add(Node::create("CESIUM_RTC"));
        parent->set_precise_position(origin);
    }
    if (up == UpAxis::Z) {
        parent = parent->add(Node::create("Z up"));
        parent->set_matrix(z_up_to_y_up());
    }
    return parent;
}

detail::LoadedModel load_model(const Blob& file, std::string name, const std::optional<fs::path>& folder,
                               const LoadOptions& options) {
    LoadBudget budget(options.limits);
    Warnings warnings;
    budget.file_bytes.take(file.size(), "the file");
    Resources resources(folder, options.root, budget);
    const Container container = read_model(file, name, options, resources, budget, warnings);

    Document document = check(Element(container.json, warnings), budget);
    const Selection selection = select(document, options.scene, budget);

    Views views(document, container.binary, resources);
    Accessors accessors(document, views);
    const Decoded decoded = decode(document, selection, views, accessors, resources, budget, warnings);

    auto contents = std::make_unique<Contents>();
    const Graph graph = build_graph(document, selection, decoded, accessors, options.lights, *contents);
    build_clips(document, graph.groups, accessors, *contents, warnings);
    contents->asset = std::move(document.asset);
    contents->variants = std::move(document.variants);
    contents->warnings = warnings.list();

    auto model = std::make_shared<Model>(std::move(name), std::move(contents));
    model->set_extras(selection.extras);
    const std::shared_ptr<Node> parent = add_frame_of_reference(model, document.origin, options.up);
    for (const std::shared_ptr<Node>& root : graph.roots) {
        parent->add(root);
    }
    return {model, {resources.get_located().begin(), resources.get_located().end()}};
}

} // namespace
} // namespace gltf

std::shared_ptr<Model> load(const std::filesystem::path& path, const LoadOptions& options) {
    return detail::load_with_uris(path, options).model;
}

detail::LoadedModel detail::load_with_uris(const std::filesystem::path& path, const LoadOptions& options) {
    const gltf::Blob file = gltf::open_model(path, options.limits);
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
    return detail::locate_uris(model, detail::read_uris(model));
}

std::vector<std::filesystem::path> detail::locate_uris(const std::filesystem::path& model,
                                                       const std::vector<std::string>& uris) {
    gltf::LoadBudget budget({});
    gltf::Resources resources(std::filesystem::absolute(model).parent_path(), std::nullopt, budget);
    std::vector<std::filesystem::path> files(uris.size());
    std::ranges::transform(uris, files.begin(),
                           [&](const std::string& uri) { return resources.locate(uri); });
    return files;
}

std::vector<std::string> detail::read_uris(const std::filesystem::path& model) {
    gltf::LoadBudget budget({});
    gltf::Warnings ignored;
    const gltf::Blob file = gltf::open_model(model, budget.limits);
    gltf::Resources resources(std::filesystem::absolute(model).parent_path(), std::nullopt, budget);
    if (const auto format = gltf::detect_format(file, model.filename())) {
        gltf::import_model({file, *format, model.filename()}, resources, budget, ignored);
        return {resources.get_located().begin(), resources.get_located().end()};
    }
    const gltf::Container container = gltf::read_container(file, budget, ignored);
    std::vector<std::string> uris;
    for (const char* array : {"buffers", "images"}) {
        for (const gltf::Element& element : gltf::Element(container.json, ignored)[array].items()) {
            const std::string uri = element["uri"].text_or_empty();
            if (!uri.empty() && !gltf::is_data_uri(uri) && !gltf::is_on_network(uri)) {
                uris.push_back(uri);
            }
        }
    }
    return uris;
}

std::vector<std::string> detail::read_variant_names(const std::filesystem::path& model,
                                                    const Limits& limits) {
    gltf::LoadBudget budget(limits);
    gltf::Warnings ignored;
    const gltf::Blob file = gltf::open_model(model, limits);
    if (gltf::detect_format(file, model.filename())) {
        return {};
    }
    const gltf::Container container = gltf::read_container(file, budget, ignored);
    return gltf::check_variants(gltf::Element(container.json, ignored));
}

std::shared_ptr<Model> load(std::span<const std::byte> file, const LoadOptions& options) {
    const auto copy = [file](std::size_t offset, std::size_t size) {
        const std::span part = file.subspan(offset, size);
        return std::vector(part.begin(), part.end());
    };
    return gltf::load_model({file.size(), copy}, "", options.root, options).model;
}

} // namespace burnish
