// What burnish/_pickles.py needs beyond the public interface. Each pair of functions goes to plain values and
// back.
#include "arrays.hpp"
#include "binding.hpp"

#include <burnish/gltf/detail/model_bytes.hpp>

#include <fmt/format.h>

namespace burnish::python {
namespace {

using burnish::detail::ObjectTable;
using ObjectLists = std::tuple<decltype(ObjectTable::textures), decltype(ObjectTable::materials),
                               decltype(ObjectTable::effects)>;

ObjectLists lists_of(const ObjectTable& objects) {
    return {objects.textures, objects.materials, objects.effects};
}
ObjectTable table_of(const ObjectLists& lists) { return std::make_from_tuple<ObjectTable>(lists); }

template <class T> py::bytes bytes_of(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}
template <class T> py::object bytes_of(const SharedArray<T>& array) {
    return array ? py::object(bytes_of(array.span())) : py::none();
}

template <class T> std::vector<T> values_in(const py::handle& source) {
    const auto bytes = source.cast<std::string_view>();
    std::vector<T> values(bytes.size() / sizeof(T));
    std::copy_n(bytes.begin(), values.size() * sizeof(T), reinterpret_cast<char*>(values.data()));
    return values;
}

/// Calls `visit(name, array)` for every array of a mesh.
template <class Data, class Visit> void visit_arrays(Data& data, Visit visit) {
    visit("positions", data.positions);
    visit("indices", data.indices);
    visit("normals", data.normals);
    visit("colors", data.colors);
    visit("tangents", data.tangents);
    for (std::size_t i = 0; i < data.uvs.size(); ++i) {
        visit(fmt::format("uvs {}", i), data.uvs[i].coordinates);
    }
    for (std::size_t i = 0; i < data.joint_sets.size(); ++i) {
        visit(fmt::format("joints {}", i), data.joint_sets[i].joints);
        visit(fmt::format("weights {}", i), data.joint_sets[i].weights);
    }
    for (std::size_t i = 0; i < data.morph_targets.size(); ++i) {
        visit(fmt::format("positions {}", i), data.morph_targets[i].positions);
        visit(fmt::format("normals {}", i), data.morph_targets[i].normals);
        visit(fmt::format("tangents {}", i), data.morph_targets[i].tangents);
    }
}

// These values are copied: creating a Python object can let another thread run and invalidate a reference.
// NOLINTBEGIN(performance-unnecessary-copy-initialization)

py::dict pack_mesh(const Mesh& mesh) {
    const std::shared_ptr<const MeshData> data = mesh.get_data();
    py::list uv_names;
    for (const UvSet& set : data->uvs) {
        uv_names.append(decode(set.name));
    }
    py::dict state("mode"_a = to_string(data->mode), "uv_names"_a = uv_names,
                   "joint_sets"_a = data->joint_sets.size(), "morph_targets"_a = data->morph_targets.size(),
                   "extras"_a = mesh.get_extras());
    visit_arrays(*data,
                 [&](const std::string& name, const auto& array) { state[name.c_str()] = bytes_of(array); });
    return state;
}

std::shared_ptr<Mesh> unpack_mesh(const py::dict& state) {
    MeshData data{.mode = state["mode"].cast<PrimitiveMode>()};
    for (const py::handle name : state["uv_names"]) {
        data.uvs.push_back({{}, name.cast<std::string>()});
    }
    data.joint_sets.resize(state["joint_sets"].cast<std::size_t>());
    data.morph_targets.resize(state["morph_targets"].cast<std::size_t>());
    visit_arrays(data, [&]<class T>(const std::string& name, SharedArray<T>& array) {
        if (const py::object bytes = state[name.c_str()]; !bytes.is_none()) {
            array = values_in<T>(bytes);
        }
    });
    std::shared_ptr<Mesh> mesh = Mesh::create(std::move(data));
    mesh->set_extras(state.attr("get")("extras", "").cast<std::string>());
    return mesh;
}

py::dict pack_texture(const Texture& texture) {
    const TextureOptions options = texture.get_options();
    const std::shared_ptr<const TextureImage> image = texture.get_image();
    return py::dict(
        "file"_a = bytes_of(image->get_file()),
        "pixels"_a = image->get_file() ? py::object(py::none()) : share(image->get_pixels(), false),
        "filters"_a = py::make_tuple(to_string(options.filter),
                                     to_string(options.minify_filter.value_or(options.filter)),
                                     to_string(options.mipmap_filter)),
        "wraps"_a = py::make_tuple(to_string(options.wrap), to_string(options.wrap_v.value_or(options.wrap))),
        "color_space"_a = to_string(options.color_space), "mipmaps"_a = options.mipmaps);
}

std::shared_ptr<Texture> unpack_texture(const py::dict& state) {
    const auto filters = state["filters"].cast<std::array<Filter, 3>>();
    const auto wraps = state["wraps"].cast<std::array<Wrap, 2>>();
    const TextureOptions options{filters[0],
                                 filters[1],
                                 filters[2],
                                 wraps[0],
                                 wraps[1],
                                 state["color_space"].cast<ColorSpace>(),
                                 state["mipmaps"].cast<bool>()};
    return state["file"].is_none() ? Texture::create(read_image(state["pixels"]), options)
                                   : Texture::load(values_in<std::byte>(state["file"]), options);
}

using Calibrated = std::optional<std::pair<glm::mat3, Size>>;

py::dict pack_lens(const Camera& camera) {
    const Lens lens = camera.get_lens();
    return py::dict("projection"_a = to_string(lens.projection), "fov_y"_a = lens.fov_y,
                    "height"_a = lens.height, "near"_a = lens.near, "far"_a = lens.far,
                    "aspect"_a = lens.aspect, "aperture"_a = lens.aperture,
                    "focus_distance"_a = lens.focus_distance, "model"_a = to_string(lens.model),
                    "distortion"_a = lens.distortion,
                    "calibration"_a = lens.calibration
                                          ? Calibrated({lens.calibration->intrinsics, lens.calibration->size})
                                          : std::nullopt);
}

std::shared_ptr<Camera> unpack_lens(const py::dict& state) {
    const auto maybe_float = [&](const char* name) { return state[name].cast<std::optional<float>>(); };
    // Older pickles have no depth of field and no lens model.
    const auto value_or = [&]<class T>(const char* name, const T& fallback) {
        return state.contains(name) ? state[name].cast<T>() : fallback;
    };
    const auto calibrated = state["calibration"].cast<Calibrated>();
    return Camera::create(
        {state["projection"].cast<Projection>(), state["fov_y"].cast<float>(), state["height"].cast<float>(),
         calibrated ? std::optional<Calibration>({calibrated->first, calibrated->second}) : std::nullopt,
         maybe_float("near"), maybe_float("far"), maybe_float("aspect"),
         value_or("aperture", Lens().aperture), value_or("focus_distance", Lens().focus_distance),
         value_or("model", Lens().model), value_or("distortion", Lens().distortion)});
}

/// `number` tells apart the skins of one graph.
py::object pack_skin(const Node& node) {
    const std::shared_ptr<const Skin> skin = node.get_skin();
    if (!skin) {
        return py::none();
    }
    std::vector<std::uint32_t> joints;
    for (const std::weak_ptr<Node>& joint : skin->joints) {
        joints.push_back(joint.expired() ? 0 : joint.lock()->get_id());
    }
    return py::dict("number"_a = std::bit_cast<std::uintptr_t>(skin.get()), "joints"_a = joints,
                    "matrices"_a = bytes_of(std::span(skin->inverse_bind_matrices)));
}

// NOLINTEND(performance-unnecessary-copy-initialization)

std::shared_ptr<Node> node_with_id(const py::dict& nodes, std::uint32_t id) {
    return nodes.contains(id) ? nodes[py::int_(id)].cast<std::shared_ptr<Node>>() : nullptr;
}

void unpack_skin(const py::dict& state, const py::dict& nodes, const py::list& skinned_nodes) {
    const auto skin = std::make_shared<Skin>(Skin{{}, values_in<glm::mat4>(state["matrices"])});
    for (const py::handle id : state["joints"]) {
        skin->joints.emplace_back(node_with_id(nodes, id.cast<std::uint32_t>()));
    }
    for (const py::handle node : skinned_nodes) {
        node.cast<Node&>().set_skin(skin);
    }
}

void bind_serializers(py::module_& module) {
    namespace own = burnish::detail;
    const auto with_objects = [](auto write) {
        ObjectTable objects;
        const py::object written = py::cast(write(objects));
        return py::tuple(py::make_tuple(written, lists_of(objects)));
    };
    module
        .def("_pack_state",
             [=](const RenderState& state) {
                 return with_objects(
                     [&](ObjectTable& objects) { return own::state_to_text(state, objects); });
             })
        .def("_pack_effect",
             [=](const Effect& effect) {
                 return with_objects(
                     [&](ObjectTable& objects) { return own::effect_to_text(effect, objects); });
             })
        .def("_pack_model",
             [=](const Model& model) {
                 return with_objects([&](ObjectTable& objects) {
                     return Hinted<"bytes">{
                         bytes_of(std::span<const std::uint8_t>(own::model_to_bytes(model, objects)))};
                 });
             })
        .def("_unpack_state",
             [](std::string_view text, const ObjectLists& lists) {
                 return own::state_from_text(text, table_of(lists));
             })
        .def("_unpack_effect",
             [](std::string_view text, const ObjectLists& lists) {
                 return own::effect_from_text(text, table_of(lists));
             })
        .def("_unpack_model", [](const py::bytes& bytes, const ObjectLists& lists, const py::dict& nodes) {
            return own::model_from_bytes(values_in<std::uint8_t>(bytes), table_of(lists),
                                         [&](std::uint32_t id) { return node_with_id(nodes, id); });
        });
}

} // namespace

void bind_pickles(py::module_& module) {
    bind_serializers(module);
    module.def("_pack_mesh", pack_mesh)
        .def("_unpack_mesh", unpack_mesh)
        .def("_pack_texture", pack_texture)
        .def("_unpack_texture", unpack_texture)
        .def("_pack_lens", pack_lens)
        .def("_unpack_lens", unpack_lens)
        .def("_pack_skin", pack_skin)
        .def("_unpack_skin", unpack_skin)
        .def("_get_override", [](const Node& node) { return node.get_override(); })
        .def("_set_override", [](Node& node, const RenderState& state) { node.set_override(state); })
        .def("_pack_sky", [](const Environment& sky) {
            return sky.get_image() == studio_image() ? py::object(py::none())
                                                     : share(sky.get_image()->get_pixels(), false);
        });
    for (const char* name :
         {"Mesh", "Texture", "Environment", "RenderState", "RenderAttrib", "Effect", "Node", "NodeGroup"}) {
        const py::object type = module.attr(name);
        type.attr("__reduce__") = py::cpp_function(
            [](const py::object& self) {
                return py::module_::import("burnish._pickles").attr("reduce")(self);
            },
            py::name("__reduce__"), py::is_method(type));
    }
}

} // namespace burnish::python
