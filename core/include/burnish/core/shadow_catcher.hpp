#pragma once

#include <burnish/core/node.hpp>

namespace burnish {

/// A ground that shows only the shadow on it: black, with the share of the light that is lost as its alpha.
/// It hides nothing, casts nothing and has no labels. If its mesh has vertex colours, their alpha scales the
/// shadow. The environment's shadow is traced at the best quality. Below that, their red says how much of its
/// light arrives.
class ShadowCatcher final : public Node {
public:
    /// A square in XZ, facing +Y. Any other mesh may take its place.
    static std::shared_ptr<ShadowCatcher> create(float size = 10, std::string name = {}) {
        std::shared_ptr<ShadowCatcher> catcher(new ShadowCatcher(std::move(name)));
        catcher->set_mesh(Mesh::plane(size));
        return catcher;
    }

private:
    explicit ShadowCatcher(std::string name) : Node(std::move(name)) {}
    std::shared_ptr<Node> clone_own() const override { return create(); }
};

} // namespace burnish
