#include "trace/posed_geometry.hpp"

#include "passes/draw_meshes.hpp"
#include "passes/draw_screen.hpp"
#include "passes/run_plan.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

/// Draws instances through their capture program, with the rasteriser off.
class CaptureDrawer {
public:
    CaptureDrawer(Resources& resources, const SceneViews& views, GLuint program)
        : resources_(resources), gl_(resources.gl), views_(views), program_(program),
          framebuffer_(make_framebuffer(gl_)) {
        // A draw needs a complete framebuffer even with the rasteriser off.
        gl_.NamedFramebufferParameteri(framebuffer_.name(), GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
        gl_.NamedFramebufferParameteri(framebuffer_.name(), GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    }

    /// Only the tessellator knows how many triangles it makes.
    std::size_t count_triangles(Slot slot) {
        const Instance& instance = views_.scene->instances[slot];
        if (!views_.scene->group_of(instance).key.tessellated) {
            return views_.scene->mesh_of(instance).triangle_count();
        }
        const GlObject query = make_query(gl_, GL_PRIMITIVES_GENERATED);
        upload({&slot, 1});
        gl_.BeginQuery(GL_PRIMITIVES_GENERATED, query.name());
        draw();
        gl_.EndQuery(GL_PRIMITIVES_GENERATED);
        GLuint count = 0;
        gl_.GetQueryObjectuiv(query.name(), GL_QUERY_RESULT, &count);
        return count;
    }

    void capture(std::span<const Slot> slots, const GlBuffer& buffer) {
        upload(slots);
        gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer.name());
        gl_.BeginTransformFeedback(GL_TRIANGLES);
        draw();
        gl_.EndTransformFeedback();
        gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    }

private:
    /// One command for each instance, which keeps its triangles together however a draw is split.
    void upload(std::span<const Slot> slots) {
        DrawList list;
        for (const Slot slot : slots) {
            const Instance& instance = views_.scene->instances[slot];
            list.commands.push_back({instance.primitive, static_cast<std::uint32_t>(list.instances.size()), 1,
                                     DrawPhase::OPAQUE, CullMode::NONE, false});
            list.instances.emplace_back(instance.row, 0);
        }
        list_.assign(views_.resources->gpu, std::move(list), gl_);
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
        gl_.UseProgram(program_);
    }

    void draw() {
        gl_.Enable(GL_RASTERIZER_DISCARD);
        draw_meshes(resources_, {*views_.scene, views_.resources->gpu, list_, {}, RasterState::CAPTURE});
        gl_.Disable(GL_RASTERIZER_DISCARD);
    }

    Resources& resources_;
    Gl& gl_;
    const SceneViews& views_;
    GLuint program_;
    GlObject framebuffer_;
    GpuDrawList list_;
};

/// A corner that a hook has made NaN or infinite collapses its triangle, as the rasteriser would drop that.
std::vector<glm::vec3> positions_in(std::span<const glm::vec4> rows, std::size_t stride) {
    std::vector<glm::vec3> positions(rows.size() / stride);
    for (std::size_t first = 0; first < positions.size(); first += 3) {
        const std::array<glm::vec3, 3> corners{rows[first * stride], rows[(first + 1) * stride],
                                               rows[(first + 2) * stride]};
        const glm::vec3 sizes = glm::abs(corners[0]) + glm::abs(corners[1]) + glm::abs(corners[2]);
        if (sizes.x + sizes.y + sizes.z < 1e18f) {
            std::ranges::copy(corners, &positions[first]);
        }
    }
    return positions;
}

/// Positions come out relative to the view's eye. Where no hook can tell, that is the anchor, so that they do
/// not change with the camera, even by rounding.
void set_capture_view(Resources& resources, const PoseRequest& request, const DrawGroup& group) {
    View view = request.view;
    if (!has_vertex_hook(group) || !(group.key.effects.needs.view || has_whole_shader(group))) {
        view.eye = request.anchor;
    }
    begin_batch(resources, {&view, 1});
    set_frame_uniforms(resources, {.time = request.time});
    resources.trace.set_uniforms({.anchor = request.anchor, .eye = view.eye - request.anchor});
}

} // namespace

void capture_poses(Resources& resources, const PoseRequest& request, PosedGeometry& posed) {
    const FlatScene& scene = *request.views.scene;
    const DrawGroup& group = scene.group_of(scene.instances[request.instances.front()]);
    const std::size_t stride = detail::captured_rows(group.key, group.effects);
    posed.program = resources.programs.get_capture(group.key, group.effects);
    set_capture_view(resources, request, group);

    CaptureDrawer drawer(resources, request.views, posed.program->name());
    std::vector<std::size_t> ends{0}; // In corners.
    for (const Slot slot : request.instances) {
        ends.push_back(ends.back() + 3 * drawer.count_triangles(slot));
    }
    const std::size_t bytes = ends.back() * stride * sizeof(glm::vec4);
    if (const std::size_t limit = max_table_bytes(resources.gl); bytes > limit) {
        throw DeviceError(fmt::format(
            "rays need {} bytes for the posed triangles of one material, and this device's limit is {}",
            bytes, limit));
    }
    if (posed.corners.bytes() < bytes || posed.corners.bytes() > 2 * bytes || !posed.corners) {
        posed.corners = StorageBuffer(resources.gl, bytes);
    }
    drawer.capture(request.instances, posed.corners);
    std::vector<glm::vec4> rows(ends.back() * stride);
    posed.corners.read(std::as_writable_bytes(std::span(rows)));

    std::unordered_map<Slot, PosedGeometry::Part> parts;
    for (std::size_t i = 0; i < request.instances.size(); ++i) {
        std::vector<glm::vec3> positions =
            positions_in(std::span(rows).subspan(ends[i] * stride, (ends[i + 1] - ends[i]) * stride), stride);
        std::shared_ptr<const MeshData> mesh = posed.parts[request.instances[i]].mesh;
        if (!mesh || !std::ranges::equal(mesh->positions, positions)) {
            mesh = std::make_shared<const MeshData>(MeshData{.positions = std::move(positions)});
        }
        parts[request.instances[i]] = {static_cast<std::uint32_t>(ends[i]), std::move(mesh)};
    }
    posed.parts = std::move(parts);
}

} // namespace burnish
