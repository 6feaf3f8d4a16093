#include <burnish/app/picture.hpp>

#include "normalize.hpp"
#include "render_mode.hpp"
#include "staging.hpp"

#include <burnish/core/detail/in_place.hpp>
#include <burnish/core/detail/parallel.hpp>

#include <fmt/format.h>

#include <future>
#include <unordered_map>

namespace burnish {
namespace {

using IdMap = std::unordered_map<std::uint32_t, std::uint32_t>;

IdMap original_ids(const Node& copy, const Node& original) {
    IdMap ids;
    const std::vector<const Node*> copies = nodes_of(copy);
    const std::vector<const Node*> originals = nodes_of(original);
    for (std::size_t i = 0; i < copies.size(); ++i) {
        ids.emplace(copies[i]->get_id(), originals.at(i)->get_id());
    }
    return ids;
}

void replace_ids(Image image, const IdMap& ids) {
    for (std::uint32_t& id : image.values<std::uint32_t>()) {
        if (const auto found = ids.find(id); found != ids.end()) {
            id = found->second;
        }
    }
}

/// Draws a node that may be changed. `model` is as for `normalize_subject`.
Frame render_own(Renderer& renderer, Node& node, Model* model, const PictureOptions& options) {
    if (options.normalize) {
        normalize_subject(node, model, options);
    }
    apply_render_mode(node, options);
    return take_picture(renderer, node, model, options);
}

/// Draws a copy that is relit, normalised or given a render mode. The ids in the frame are still those of the
/// caller's nodes.
Frame render_copy(Renderer& renderer, const Node& node, const PictureOptions& options) {
    const std::shared_ptr<Node> copy = detail::clone_in_place(node);
    change_file_lights(*copy, options);
    const IdMap ids = original_ids(*copy, node);
    Frame frame = render_own(renderer, *copy, nullptr, options);
    if (frame.has(Output::ID)) {
        replace_ids(frame.get_id(), ids);
    }
    return frame;
}

} // namespace

Frame render(const std::filesystem::path& model, const PictureOptions& options) {
    std::string device_warning;
    std::future<Renderer> starting = std::async(detail::background_launch(), [&] {
        return Renderer(options.device,
                        {.on_device_warning = [&](const std::string& text) { device_warning = text; }});
    });
    const std::shared_ptr<Model> loaded = load(model, options.load);
    for (const std::string& warning : loaded->get_warnings()) {
        if (options.on_warning) {
            options.on_warning(fmt::format("{}: {}", model.string(), warning));
        }
    }
    Renderer renderer = starting.get();
    if (const auto& warn = options.on_device_warning ? options.on_device_warning : options.on_warning;
        warn && !device_warning.empty()) {
        warn(device_warning);
    }
    return render_own(renderer, *loaded, loaded.get(), options);
}

Frame render(const Node& node, const PictureOptions& options) {
    Renderer renderer(
        options.device,
        {.on_device_warning = options.on_device_warning ? options.on_device_warning : options.on_warning});
    return render(renderer, node, options);
}

Frame render(Renderer& renderer, const Node& node, const PictureOptions& options) {
    const auto* model = dynamic_cast<const Model*>(&node);
    const std::shared_ptr<Model> copy =
        model && (options.animation || options.variant || options.all_variants) ? model->detached_copy()
                                                                                : nullptr;
    if (copy) {
        return render_own(renderer, *copy, copy.get(), options);
    }
    return options.normalize || changes_file_lights(node, options) || needs_render_mode(node, options)
               ? render_copy(renderer, node, options)
               : take_picture(renderer, node, nullptr, options);
}

Frame preview(const RenderState& state, const PictureOptions& options) {
    const std::shared_ptr<Node> ball = Node::create("ball", Mesh::sphere(0.5f, 96)->with_tangents());
    ball->set_state(state);
    const std::shared_ptr<Node> rig = Node::create();
    rig->add(ball);
    rig->add(DirectionalLight::create())->set_euler(-35, -40); // Some effects ignore the IBL.
    PictureOptions fixed = options;
    fixed.render.size = options.render.size.value_or(256);
    fixed.size_from_camera = false;
    fixed.viewpoint = {.eye = glm::vec3(0, 0.6f, 2.1f), .target = glm::vec3(0), .fov = 30};
    return render(*rig, fixed);
}

std::shared_ptr<Environment> parse_environment(const std::string& text) {
    if (text == "none") {
        return nullptr;
    }
    return text == "studio" ? Environment::studio() : Environment::load(text);
}

} // namespace burnish
