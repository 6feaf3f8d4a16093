#include "passes/draw_meshes.hpp"

#include <array>
#include <bit>

namespace burnish {
namespace {

/// Depth is reversed, so nearer is greater.
GLenum depth_function(DepthTest test) {
    constexpr std::array<GLenum, enum_count<DepthTest>> functions{
        GL_NEVER, GL_GREATER, GL_EQUAL, GL_GEQUAL, GL_LESS, GL_NOTEQUAL, GL_LEQUAL, GL_ALWAYS};
    return functions.at(index_of(test));
}

/// Colours are premultiplied. Target 0 counts the coverage of lit surfaces, and target 1 that of unlit ones.
void set_blending(const Gl& gl, const SurfaceKey& key) {
    gl.set_enabled(GL_BLEND, is_blended(key.transparency));
    if (!is_blended(key.transparency)) {
        return;
    }
    if (key.transparency == TransparencyMode::ADDITIVE) {
        gl.BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
        return;
    }
    const GLuint own_target = key.shading_model == ShadingModel::UNLIT ? 1 : 0;
    for (const GLuint target : {0U, 1U}) {
        gl.BlendFuncSeparatei(target, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, target == own_target ? GL_ONE : GL_ZERO,
                              GL_ONE_MINUS_SRC_ALPHA);
    }
}

void set_depth_and_blending(const Gl& gl, const DrawGroup& group, const MeshDraws& draws) {
    const bool keeps_nearest = draws.state >= RasterState::SHADOW || draws.peeling != Peeling::NONE;
    const bool as_solid =
        keeps_nearest || (draws.state >= RasterState::AOVS && is_blended(group.key.transparency));
    gl.DepthFunc(keeps_nearest ? GL_GEQUAL : depth_function(group.depth_test));
    gl.DepthMask(group.writes_depth || as_solid ? GL_TRUE : GL_FALSE);
    set_blending(gl, as_solid ? SurfaceKey() : group.key);
}

void set_face_culling(const Gl& gl, const DrawCommand& command, const DrawGroup& group, RasterState state) {
    gl.set_enabled(GL_CULL_FACE,
                   group.key.vertex.faces && command.cull != CullMode::NONE && state != RasterState::SHADOW);
    gl.CullFace(command.cull == CullMode::FRONT ? GL_FRONT : GL_BACK);
    gl.FrontFace(command.mirrored ? GL_CW : GL_CCW);
}

void set_writable(const Gl& gl, std::uint32_t targets, bool is_writable) {
    const GLboolean flag = is_writable ? GL_TRUE : GL_FALSE;
    for (; targets != 0; targets &= targets - 1) {
        gl.ColorMaski(std::countr_zero(targets), flag, flag, flag, flag);
    }
}

GLenum primitive_of(const DrawGroup& group, const MeshData& mesh) {
    return group.key.tessellated              ? GL_PATCHES
           : group.key.stroke == Stroke::EDGE ? GL_LINES_ADJACENCY
                                              : static_cast<GLenum>(mesh.mode);
}

/// Issues multi-draws, split as the device's profile asks. The parts of one count as one draw call.
class DrawSubmitter {
public:
    DrawSubmitter(Gl& gl, std::span<const IndirectCommand> commands) : gl_(gl), commands_(commands) {}

    void submit(const MultiDraw& draw, const DrawGroup& group, const MeshData& mesh) {
        const bool is_indexed = static_cast<bool>(mesh.indices);
        if (group.key.tessellated && gl_.profile.max_tessellated_triangles > 0) {
            for (const IndirectCommand& command : commands_.subspan(draw.first_command, draw.command_count)) {
                submit_patches(command, group.tessellation_level, is_indexed);
            }
        } else {
            submit_indirect(draw, primitive_of(group, mesh), is_indexed);
        }
        ++gl_.stats.draw_calls;
        gl_.stats.triangles += draw.triangles;
    }

private:
    void submit_indirect(const MultiDraw& draw, GLenum mode, bool is_indexed) {
        const std::size_t interval = gl_.profile.flush_interval;
        const std::size_t end = draw.first_command + draw.command_count;
        for (std::size_t first = draw.first_command, last = first; first < end; first = last) {
            for (last = interval == 0 ? end : first; last < end && unflushed_ < interval; ++last) {
                unflushed_ += std::size_t{commands_[last].element_count} / 3 * commands_[last].instance_count;
            }
            const auto* offset = std::bit_cast<const void*>(first * sizeof(IndirectCommand));
            const auto count = static_cast<GLsizei>(last - first);
            if (is_indexed) {
                gl_.MultiDrawElementsIndirect(mode, GL_UNSIGNED_INT, offset, count, sizeof(IndirectCommand));
            } else {
                gl_.MultiDrawArraysIndirect(mode, offset, count, sizeof(IndirectCommand));
            }
            if (interval > 0 && unflushed_ >= interval) {
                gl_.Flush();
                unflushed_ = 0;
            }
        }
    }

    void submit_patches(const IndirectCommand& command, int level, bool is_indexed) const {
        const std::size_t patches =
            std::max<std::size_t>(gl_.profile.max_tessellated_triangles / level / level, 1);
        const auto instances = static_cast<GLsizei>(command.instance_count);
        for (std::size_t done = 0; done < command.element_count; done += 3 * patches) {
            const std::size_t first = command.first_element + done;
            const auto count = static_cast<GLsizei>(std::min(3 * patches, command.element_count - done));
            gl_.Uniform1i(detail::first_triangle_uniform, static_cast<GLint>(done / 3));
            if (is_indexed) {
                gl_.DrawElementsInstancedBaseVertexBaseInstance(
                    GL_PATCHES, count, GL_UNSIGNED_INT, std::bit_cast<const void*>(4 * first), instances,
                    static_cast<GLint>(command.base_vertex), command.first_instance);
            } else {
                gl_.DrawArraysInstancedBaseInstance(GL_PATCHES, static_cast<GLint>(first), count, instances,
                                                    command.first_instance);
            }
        }
    }

    Gl& gl_;
    std::span<const IndirectCommand> commands_;
    std::size_t unflushed_ = 0; ///< Triangles.
};

bool is_drawn(const DrawGroup& group, RasterState state) {
    switch (state) {
    case RasterState::UNTRACED: return !is_traceable(group);
    case RasterState::TRACED_DEPTH: return is_traceable(group);
    case RasterState::UNDEFERRED: return !is_deferrable(group);
    case RasterState::DEFERRED_DEPTH: return is_deferrable(group);
    case RasterState::AOVS: return !group.key.catches_shadow && !group.is_shell;
    default: return true;
    }
}

} // namespace

void bind_textures(const Gl& gl, const GpuScene::GroupBinding& binding) {
    if (!binding.textures.empty()) {
        const auto count = static_cast<GLsizei>(binding.textures.size());
        gl.BindTextures(detail::unit::first_map, count, binding.textures.data());
        gl.BindSamplers(detail::unit::first_map, count, binding.samplers.data());
    }
    if (binding.packed) {
        gl.BindTextureUnit(detail::unit::packed_maps, binding.packed->table.texture());
    }
}

void draw_meshes(Resources& resources, const MeshDraws& draws) {
    Gl& gl = resources.gl;
    gl.Enable(GL_DEPTH_TEST);
    gl.BindTextureUnit(detail::unit::rows, draws.rows);
    gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, draws.list.command_buffer());
    DrawSubmitter submitter(gl, draws.list.commands());
    Slot bound_group = no_slot;
    for (const MultiDraw& draw : draws.list.draws()) {
        const Primitive& primitive = draws.scene.primitives[draw.first.primitive];
        const DrawGroup& group = draws.scene.groups[primitive.group];
        if (draw.first.phase < draws.first_phase || draw.first.phase > draws.last_phase ||
            !is_drawn(group, draws.state) ||
            (draws.peeling == Peeling::SOLID_PARTS && !may_be_solid(group))) {
            continue;
        }
        if (std::exchange(bound_group, primitive.group) != primitive.group) {
            if (draws.state != RasterState::CAPTURE) {
                gl.UseProgram(draws.programs[primitive.group]->name());
            }
            bind_textures(gl, draws.gpu.group(primitive.group));
            set_depth_and_blending(gl, group, draws);
        }
        resources.geometry.bind(draws.gpu.primitive(draw.first.primitive), draws.list.instance_buffer());
        set_face_culling(gl, draw.first, group, draws.state);
        const std::uint32_t kept = group.key.stroke == Stroke::EDGE ? draws.targets_of_faces : 0;
        set_writable(gl, kept, false);
        submitter.submit(draw, group, *primitive.mesh);
        set_writable(gl, kept, true);
    }
}

} // namespace burnish
