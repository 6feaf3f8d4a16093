#include "trace/ray_scene.hpp"

#include "passes/draw_meshes.hpp"
#include "passes/run_plan.hpp"
#include "trace/emitters.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

using detail::HitStage;

float median_of(std::vector<float> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The median of the instances' centres, which no stray one can pull away. It is rounded to a coarse grid, so
/// that it is the origin in most scenes, and seldom moves.
glm::vec3 median_centre(const FlatScene& scene, std::span<const Slot> slots) {
    if (slots.empty()) {
        return glm::vec3(0);
    }
    const auto median = [&](const auto& value_of) {
        std::vector<float> values(slots.size());
        std::ranges::transform(slots, values.begin(),
                               [&](Slot slot) { return value_of(scene.instances[slot].bounds); });
        return median_of(std::move(values));
    };
    glm::vec3 centre;
    for (int axis = 0; axis < 3; ++axis) {
        centre[axis] = median([&](const Bounds& box) { return box.center()[axis]; });
    }
    const float spread = median(
        [&](const Bounds& box) { return glm::length(glm::abs(box.center() - centre) + box.half_size()); });
    const float grid = std::exp2(std::ceil(std::log2(std::clamp(8 * spread, 1e-12f, 1e30f))));
    return glm::round(centre / grid) * grid;
}

/// Rays are most precise near the anchor. The flat scene's origin follows the eye, so it serves when most
/// instances are far from that.
glm::vec3 choose_anchor(const glm::vec3& median, const glm::vec3& eye) {
    return glm::distance(eye, median) > 2 * glm::length(eye) ? glm::vec3(0) : median;
}

bool lets_light_through(const SurfaceKey& key) {
    return key.alpha_mode == AlphaMode::MASK || key.transparency != TransparencyMode::NONE ||
           key.has(LobeKind::TRANSMISSION) || key.effects.needs.discards;
}

bool may_clip_fragments(const SurfaceKey& key, bool has_lens) {
    return has_lens ? detail::may_let_through(key) : detail::may_clip(key);
}

/// A surface whose hooks read the scene behind it is rasterised, and is taken to let all light through.
std::uint32_t flags_of(const DrawGroup& group, const Instance& instance, bool posed, const SceneViews& views,
                       bool has_lens) {
    namespace flag = detail::instance_flag;
    const auto when = [](bool holds, std::uint32_t bit) { return holds ? bit : 0; };
    return when(is_traceable(group), flag::camera) | when(!hooks_read_scene(group), flag::sharp) |
           when(views.shadows.enabled && instance.casts_shadow && !hooks_read_scene(group), flag::casts) |
           when(!group.key.catches_shadow, flag::query) | when(!lets_light_through(group.key), flag::opaque) |
           when(group.cull == CullMode::FRONT, flag::culls_front) |
           when(group.cull == CullMode::BACK, flag::culls_back) |
           when(instance.mirrored && posed, flag::reversed) | when(instance.mirrored, flag::mirrored) |
           when(has_lens || is_deferrable(group), flag::deferred) |
           when(may_clip_fragments(group.key, has_lens), flag::clips) |
           when(views.moves(instance), flag::moves);
}

detail::HitInstanceRecord record_for(const MeshData& mesh, const MeshBinding& binding) {
    const BufferPool::Page& page = *binding.vertices->page;
    std::size_t section = 0;
    const auto next_place = [&](bool is_present) {
        if (!is_present) {
            return 0U;
        }
        const std::size_t bytes =
            page.offset_of(section) + std::size_t{binding.vertices->first} * page.strides[section];
        ++section;
        return static_cast<std::uint32_t>(bytes / 4);
    };
    return {.positions = next_place(true),
            .normals = next_place(static_cast<bool>(mesh.normals)),
            .tangents = next_place(static_cast<bool>(mesh.tangents)),
            .colors = next_place(static_cast<bool>(mesh.colors)),
            .uvs = next_place(!mesh.uvs.empty()),
            .uv_set_stride = 2 * page.capacity,
            .first_index = binding.indices ? static_cast<std::int32_t>(binding.indices->first) : -1};
}

} // namespace

RayScene& RayScene::of(Resources& resources, const ViewBatch& batch) {
    std::shared_ptr<RayScene>& own = batch.scenes.front().resources->rays;
    std::shared_ptr<RayScene> rays =
        own ? std::move(own) : std::make_shared<RayScene>(resources); // If this throws, it is dropped.
    rays->update(batch);
    own = std::move(rays);
    begin_batch(resources, batch);
    return *own;
}

void RayScene::release_geometry() {
    inputs_.reset();
    intersector_.reset();
    is_built_ = false;
    instances_.clear();
    bins_.clear();
    fragment_programs_.clear();
}

Intersector& RayScene::intersector() {
    if (!intersector_) {
        intersector_ = resources_.gl.profile.traces_with_embree ? make_embree_intersector(resources_)
                                                                : make_compute_intersector(resources_);
    }
    if (!is_built_) {
        intersector_->build(instances_, bins_.size());
        is_built_ = true;
    }
    return *intersector_;
}

void RayScene::update(const ViewBatch& batch) {
    const SceneViews& views = batch.scenes.front();
    const FlatScene& scene = *views.scene;
    const bool reads_view = std::ranges::any_of(scene.groups, [](const DrawGroup& group) {
        return group.key.effects.needs.view || has_whole_shader(group);
    });
    const Inputs inputs{{scene.instances_version, scene.bindings_version, scene.casters_version,
                         resources_.geometry.version(), resources_.textures.rendered_version()},
                        scene.rows.edit_count(),
                        views.shadows.enabled,
                        {!views.alike.empty(), views.worlds != nullptr},
                        batch.time,
                        batch.method.has_lens,
                        reads_view ? std::optional(batch.views.front()) : std::nullopt};
    const glm::vec3 eye = batch.views.front().eye;
    if (inputs_ == inputs && anchor_ == choose_anchor(median_, eye)) {
        return;
    }
    has_lens_ = inputs.has_lens;
    std::vector<Slot> slots;
    std::ranges::copy_if(scene.order, std::back_inserter(slots), [&](Slot slot) {
        const Instance& instance = scene.instances[slot];
        return !scene.group_of(instance).is_shell && scene.mesh_of(instance).triangle_count() > 0;
    });
    median_ = median_centre(scene, slots);
    anchor_ = choose_anchor(median_, eye);
    pose(batch, slots);
    const std::vector<RayInstance> old_instances = std::exchange(instances_, {});
    const std::size_t old_bins = bins_.size();
    list_instances(views, slots);
    is_built_ = is_built_ && instances_ == old_instances && bins_.size() == old_bins;
    upload_records();
    emitter_threshold_.reset();
    emitter_rows_.assign({});
    inputs_ = inputs;
}

void RayScene::pose(const ViewBatch& batch, std::span<const Slot> slots) {
    const SceneViews& views = batch.scenes.front();
    std::map<Slot, std::vector<Slot>> by_group;
    for (const Slot slot : slots) {
        if (const Instance& instance = views.scene->instances[slot]; needs_posing(*views.scene, instance)) {
            by_group[views.scene->primitives[instance.primitive].group].push_back(slot);
        }
    }
    std::erase_if(posed_, [&](const auto& entry) { return !by_group.contains(entry.first); });
    for (const auto& [group, instances] : by_group) {
        capture_poses(resources_, {views, instances, batch.views.front(), anchor_, batch.time},
                      posed_[group]);
    }
}

std::uint32_t RayScene::bin_for(const SceneViews& views, const Instance& instance, bool posed,
                                std::map<std::tuple<Slot, const void*, const void*>, std::uint32_t>& known) {
    const Slot slot = views.scene->primitives[instance.primitive].group;
    const MeshBinding& mesh = views.resources->gpu.primitive(instance.primitive);
    const GlBuffer* vertices = posed ? &posed_.at(slot).corners : &mesh.vertices->page->buffer;
    const GlBuffer* indices = posed || !mesh.indices ? nullptr : &mesh.indices->page->buffer;
    const auto [found, is_new] = known.try_emplace({slot, vertices, indices}, bins_.size());
    if (!is_new) {
        return found->second;
    }
    if (const std::size_t bytes = indices ? indices->bytes() : 0; bytes > max_storage_bytes(resources_.gl)) {
        throw DeviceError(fmt::format(
            "rays need a mesh's {} bytes in one buffer, and this device's limit is {}: split the mesh", bytes,
            max_storage_bytes(resources_.gl)));
    }
    const DrawGroup& group = views.scene->groups[slot];
    const bool finishes = group.key.shading_model != ShadingModel::UNLIT && is_traceable(group) &&
                          std::ranges::any_of(group.effects, [](const auto& effect) {
                              return effect->has(detail::Hook::FINISH);
                          });
    bins_.push_back(
        {slot, posed, make_buffer_texture(resources_.gl, *vertices, posed ? GL_RGBA32UI : GL_R32UI), indices,
         finishes, group.key.catches_shadow, lets_light_through(group.key) && !group.key.catches_shadow,
         may_clip_fragments(group.key, has_lens_)});
    return found->second;
}

void RayScene::list_instances(const SceneViews& views, std::span<const Slot> slots) {
    const FlatScene& scene = *views.scene;
    std::map<std::tuple<Slot, const void*, const void*>, std::uint32_t> known_bins;
    bins_.clear();
    bins_.emplace_back();
    slots_.clear();
    records_.clear();
    for (const Slot slot : slots) {
        const Instance& instance = scene.instances[slot];
        const Primitive& primitive = scene.primitives[instance.primitive];
        const auto group = posed_.find(primitive.group);
        const bool posed = group != posed_.end() && group->second.parts.contains(slot);
        RayInstance traced{primitive.mesh,
                           scene.matrix_of(instance),
                           flags_of(scene.groups[primitive.group], instance, posed, views, has_lens_),
                           0,
                           instance.row,
                           primitive.box};
        detail::HitInstanceRecord record;
        if (posed) {
            const PosedGeometry::Part& part = group->second.parts.at(slot);
            traced.mesh = part.mesh;
            traced.matrix = glm::mat4(1);
            traced.row = RayInstance::posed;
            traced.box = {instance.bounds.min - anchor_, instance.bounds.max - anchor_};
            record.positions = part.first_corner;
        } else {
            traced.matrix[3] -= glm::vec4(anchor_, 0);
            record = record_for(*primitive.mesh, views.resources->gpu.primitive(instance.primitive));
        }
        if (traced.mesh->triangle_count() == 0) {
            continue;
        }
        traced.bin = bin_for(views, instance, posed, known_bins);
        record.node_row = instance.row;
        record.flags = traced.flags;
        record.bin = traced.bin;
        instances_.push_back(std::move(traced));
        slots_.push_back(slot);
        records_.push_back(record);
    }
}

void RayScene::upload_records() {
    record_rows_.assign({reinterpret_cast<const detail::Row*>(records_.data()),
                         records_.size() * detail::row_count_of<detail::HitInstanceRecord>});
    record_table_.upload(resources_.gl, record_rows_);
}

void RayScene::update_emitters(const ViewBatch& batch) {
    const Sky& sky = batch.scenes.front().sky;
    // What is hardly brighter than the sky is found as well by the lobes' own samples.
    const float threshold =
        sky.image ? 1.5f * sky.intensity * resources_.trace.sky_sampling(sky.image).mean_nits : 0;
    if (std::exchange(emitter_threshold_, std::nullopt) != threshold) {
        const EmitterTable table = make_emitter_table(resources_, batch, *this, threshold);
        for (std::size_t i = 0; i < records_.size(); ++i) {
            records_[i].first_emission = table.first_emission[i];
        }
        upload_records();
        emitter_rows_.assign(table.rows);
        emitter_table_.upload(resources_.gl, emitter_rows_);
    }
    emitter_threshold_ = threshold;
}

detail::TraceFeatures RayScene::features(const SceneViews& views) const {
    const FlatScene& scene = *views.scene;
    return {.environment = views.sky.image != nullptr,
            .directional_lights = scene.light_counts.x > 0,
            .positional_lights = scene.light_counts.y + scene.light_counts.z > 0,
            .emitters = !emitter_rows_.values().empty(),
            .volumes = std::ranges::any_of(scene.groups, [](const DrawGroup& group) {
                return group.key.has(LobeKind::TRANSMISSION) && group.key.has(LobeKind::VOLUME);
            })};
}

detail::TraceFeatures RayScene::shadow_features(const SceneViews& views) const {
    return {.directional_lights = true,
            .volumes = features(views).volumes,
            .stacked = views.is_stacked(),
            .keeps_shadows = true};
}

bool RayScene::Bin::needs(HitStage stage) const {
    return group != no_slot && (stage != HitStage::FINISH || finishes) &&
           (stage != HitStage::SHADOW || lets_light_through);
}

GLuint RayScene::program_for(const SceneViews& views, Bin& bin, HitStage stage) {
    Program& program = bin.programs.at(index_of(stage));
    if (!program) {
        const DrawGroup& group = views.scene->groups[bin.group];
        program = resources_.programs.get(
            detail::HitKey{group.key, stage, bin.posed,
                           stage == HitStage::QUERY ? detail::TraceFeatures() : compiled_features_},
            group.effects);
    }
    return program->name();
}

GLuint RayScene::program_for(const SceneViews& views, std::size_t bin, detail::FragmentKey key) {
    key.shader.surface = bin == 0 ? SurfaceKey() : group_of(views, bin).key;
    key.posed = bins_[bin].posed;
    key = simplified(key);
    Program& program = fragment_programs_[key];
    if (!program) {
        program =
            resources_.programs.get(key, bin == 0 ? detail::EffectStack() : group_of(views, bin).effects);
    }
    return program->name();
}

void RayScene::prepare(const SceneViews& views, const detail::FragmentKey& key) {
    for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
        if (key.stage == detail::FragmentStage::SKY
                ? bin == 0
                : bin > 0 && (has_lens_ || is_deferrable(group_of(views, bin)))) {
            program_for(views, bin, key);
        }
    }
}

void RayScene::prepare(const SceneViews& views, HitStage stage, const detail::TraceFeatures& features) {
    const bool is_stale = std::exchange(compiled_features_, features) != features;
    for (Bin& bin : bins_) {
        if (is_stale) {
            bin.programs = {};
        }
        if (bin.needs(stage)) {
            program_for(views, bin, stage);
        }
    }
}

void RayScene::bind(const SceneViews& views) const {
    const Gl& gl = resources_.gl;
    gl.BindTextureUnit(detail::unit::rows, views.resources->gpu.rows());
    gl.BindTextureUnit(detail::unit::hit_instances, record_table_.texture());
    gl.BindTextureUnit(detail::unit::emitters, emitter_table_.texture());
}

void RayScene::bind_bin(const SceneViews& views, std::size_t bin, const GlBuffer& placeholder) const {
    const Gl& gl = resources_.gl;
    const Bin& own = bins_[bin];
    gl.BindTextureUnit(detail::trace_unit::vertices, own.vertices.name());
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, detail::storage::indices,
                      (own.indices ? *own.indices : placeholder).name());
    bind_textures(gl, views.resources->gpu.group(own.group));
}

void RayScene::shade(const SceneViews& views, HitStage stage, const Wavefront& wave, const Queue& queue) {
    const Gl& gl = resources_.gl;
    wave.media.bind(detail::storage::media);
    for (std::size_t number = 1; number < bins_.size(); ++number) {
        if (Bin& bin = bins_[number]; queue.bin(number).count > 0 && bin.needs(stage)) {
            bind_bin(views, number, queue.items);
            dispatch(gl, program_for(views, bin, stage), queue, queue.bin(number));
        }
    }
    finish_writes(gl);
}

void RayScene::trace_shadows(const SceneViews& views, Wavefront& wave, const Queue& queue) {
    while (compiled_features_.shadow_slots() > 0 && queue.hits().count > 0) {
        intersector().trace_shadows(wave, queue, compiled_features_);
        if (wave.shadows.all().count == 0) {
            return;
        }
        shade(views, HitStage::SHADOW, wave, wave.shadows);
    }
}

bool RayScene::may_clip(const FragmentList& list) const {
    for (std::size_t bin = 1; bin < bins_.size(); ++bin) {
        if (bins_[bin].clips && list.bins[bin].count > 0) {
            return true;
        }
    }
    return false;
}

bool RayScene::has_finish_hooks() const { return std::ranges::any_of(bins_, &Bin::finishes); }
bool RayScene::has_catchers() const { return std::ranges::any_of(bins_, &Bin::catches); }

detail::TraceUniforms RayScene::uniforms(const ViewBatch& batch) const {
    const SceneViews& views = batch.scenes.front();
    return {.anchor = anchor_,
            .eye = batch.views.front().eye - anchor_,
            .casters_centre = views.scene->caster_bounds.center() - anchor_,
            .softness = std::tan(glm::radians(std::min(views.shadows.softness / 2, 89.0f)))};
}

} // namespace burnish
