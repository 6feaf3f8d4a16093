#pragma once
/// The keywords that every kind of node takes.

#include "binding.hpp"

#include <burnish/core/detail/precise.hpp>

namespace burnish::python {

template <class T> using Maybe = std::optional<std::shared_ptr<T>>;

template <class T> Maybe<T> maybe(std::shared_ptr<T> pointer) {
    return pointer ? Maybe<T>(std::move(pointer)) : std::nullopt;
}

struct NodeKeywords {
    Maybe<Mesh> mesh;
    Maybe<PbrMaterial> material;
    std::optional<glm::dvec3> position;
    std::optional<glm::quat> rotation;
    std::optional<Factors<3>> scale;
    std::optional<glm::dmat4> matrix;
    bool visible;
    std::optional<bool> casts_shadow;
    std::optional<std::int64_t> label;

    void apply_to(Node& node) const;
};

/// Calls `define(function, arguments...)`. The function takes `Own` and then the node's keywords, and passes
/// the first to `make`. `own` describes them, and must end among the keyword-only ones.
template <class... Own, class Define, class Make, class... Descriptions>
void with_node_keywords(Define define, Make make, const Descriptions&... own) {
    const auto function = [make](const Own&... values, Maybe<Mesh> mesh, Maybe<PbrMaterial> material,
                                 std::optional<glm::dvec3> position, std::optional<glm::quat> rotation,
                                 std::optional<Factors<3>> scale, std::optional<glm::dmat4> matrix,
                                 bool visible, std::optional<bool> casts_shadow,
                                 std::optional<std::int64_t> label) {
        auto node = make(values...);
        NodeKeywords{std::move(mesh), std::move(material), position, rotation, scale, matrix,
                     visible,         casts_shadow,        label}
            .apply_to(*node);
        return node;
    };
    define(function, own..., "mesh"_a = py::none(), "material"_a = py::none(), "position"_a = py::none(),
           "rotation"_a = py::none(), "scale"_a = py::none(), "matrix"_a = py::none(), "visible"_a = true,
           "casts_shadow"_a = py::none(), "label"_a = py::none());
}

template <class Binding> auto as_constructor(Binding& binding) {
    return [&binding](auto function, const auto&... arguments) {
        binding.def(py::init(std::move(function)), arguments...);
    };
}

template <class Binding> auto as_factory(Binding& binding, const char* name, const char* doc) {
    return [&binding, name, doc](auto function, const auto&... arguments) {
        binding.def_static(name, std::move(function), arguments..., doc);
    };
}

} // namespace burnish::python
