#pragma once

#include <burnish/core/mesh.hpp>
#include <burnish/core/render_state.hpp>
#include <burnish/shading/appearance.hpp>
#include <burnish/shading/shader_key.hpp>

#include <string>

namespace burnish {

/// GLSL 4.50.
struct ShaderSource {
    std::string vertex;
    std::string fragment;
    std::string control{}; ///< These two are empty without tessellation.
    std::string evaluation{};
    std::string geometry{}; ///< Empty unless it draws wide points, wide lines or edges.
};

struct GeneratedShader {
    ShaderKey key;
    ShaderSource source;
};

/// Turns the structure of a state into GLSL. It needs no OpenGL context, and threads may share one.
class PbrShaderGenerator {
public:
    explicit PbrShaderGenerator(const PassKey& pass = {}) : pass_(pass) {}

    /// `skinned` says whether the node has a skin for the mesh's joints.
    GeneratedShader generate(const RenderState& net_state, const Mesh& mesh, bool skinned = false) const;

    // The three steps of `generate`, for a caller that keeps a cache between them.

    /// Throws `std::invalid_argument` if the maps read more UV sets than a shader can.
    static SurfaceKey make_surface_key(const Appearance& appearance, const MeshData& mesh, bool skinned);
    ShaderKey make_key(const SurfaceKey& surface) const;
    /// `effects` are those of the appearance that the key was made from.
    static ShaderSource make_source(const ShaderKey& key, const detail::EffectStack& effects = {});

private:
    PassKey pass_;
};

} // namespace burnish
