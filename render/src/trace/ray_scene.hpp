#pragma once

#include "trace/intersector.hpp"
#include "trace/posed_geometry.hpp"

namespace burnish {

/// A scene as rays and fragments see it: its instances, an intersector over them, and the bins in which their
/// hits are shaded.
class RayScene {
public:
    /// Brings the scene's own up to date, and makes it first if there is none. It leaves the batch's state
    /// bound.
    static RayScene& of(Resources& resources, const ViewBatch& batch);

    explicit RayScene(Resources& resources) : resources_(resources) {}

    /// Lets go of the scene's meshes and buffers, so that those which have died can be freed.
    void release_geometry();

    /// Lists the emitters that are worth sampling, unless that list is up to date.
    void update_emitters(const ViewBatch& batch);
    detail::TraceFeatures features(const SceneViews& views) const;
    /// Those of the shadow rays of fragments.
    detail::TraceFeatures shadow_features(const SceneViews& views) const;
    /// Each compiles what a stage needs, for all bins. A fragment's key needs no surface.
    void prepare(const SceneViews& views, detail::HitStage stage, const detail::TraceFeatures& features);
    void prepare(const SceneViews& views, const detail::FragmentKey& key);
    GLuint program_for(const SceneViews& views, std::size_t bin, detail::FragmentKey key);

    /// Binds the scene's tables, for the shaders of hits.
    void bind(const SceneViews& views) const;
    /// Binds a bin's geometry and textures. No binding may be empty, so `placeholder` stands in for absent
    /// indices.
    void bind_bin(const SceneViews& views, std::size_t bin, const GlBuffer& placeholder) const;
    /// Runs that stage's shader on each bin of hits.
    void shade(const SceneViews& views, detail::HitStage stage, const Wavefront& wave, const Queue& queue);
    /// Traces the shadow rays of the queue's hits. One that may pass through a surface is shaded there, and
    /// goes on.
    void trace_shadows(const SceneViews& views, Wavefront& wave, const Queue& queue);
    /// Whether any fragment's shader may have let its ray through.
    bool may_clip(const FragmentList& list) const;

    /// It is made, and its BVHs are built, only when they are needed.
    Intersector& intersector();
    const DrawGroup& group_of(const SceneViews& views, std::size_t bin) const {
        return views.scene->groups[bins_[bin].group];
    }
    std::span<const RayInstance> instances() const { return instances_; }
    Slot slot_of(std::size_t instance) const { return slots_[instance]; }
    std::size_t bin_count() const { return bins_.size(); }
    const glm::vec3& anchor() const { return anchor_; }
    bool has_finish_hooks() const;
    bool has_catchers() const;
    /// The uniforms that do not depend on a picture.
    detail::TraceUniforms uniforms(const ViewBatch& batch) const;

private:
    /// The hits that one dispatch shades. Bin 0, that of the misses, has no draw group.
    struct Bin {
        Slot group = no_slot;
        bool posed = false;
        GlObject vertices{}; ///< A buffer texture.
        const GlBuffer* indices = nullptr;
        bool finishes = false;
        bool catches = false;
        bool lets_light_through = false;
        bool clips = false;
        std::array<Program, enum_count<detail::HitStage>> programs{};

        bool needs(detail::HitStage stage) const;
    };
    /// All that the instances depend on.
    struct Inputs {
        std::array<Version, 5> versions{};
        std::size_t row_edits = 0;
        bool shadows = false;
        std::pair<bool, bool> stacks{}; ///< Whether the scene is one of alike ones, or of many worlds.
        float time = 0;
        bool has_lens = false;
        std::optional<View> view{}; ///< Only if a hook may read it.

        bool operator==(const Inputs&) const = default;
    };

    void update(const ViewBatch& batch);
    void pose(const ViewBatch& batch, std::span<const Slot> slots);
    std::uint32_t bin_for(const SceneViews& views, const Instance& instance, bool posed,
                          std::map<std::tuple<Slot, const void*, const void*>, std::uint32_t>& known);
    void list_instances(const SceneViews& views, std::span<const Slot> slots);
    GLuint program_for(const SceneViews& views, Bin& bin, detail::HitStage stage);
    void upload_records();

    Resources& resources_;
    std::unique_ptr<Intersector> intersector_;
    bool is_built_ = false;
    bool has_lens_ = false; ///< Then every instance is deferred.
    std::optional<Inputs> inputs_;
    glm::vec3 median_{0}; ///< Of the instances' centres.
    glm::vec3 anchor_{0};
    std::map<Slot, PosedGeometry> posed_; ///< By draw group.
    std::vector<RayInstance> instances_;  ///< In the order of a walk.
    std::vector<Slot> slots_;             ///< Of each of those in the flat scene.
    std::vector<detail::HitInstanceRecord> records_;
    std::vector<Bin> bins_;
    TrackedArray<detail::Row> record_rows_;
    RowTable record_table_;

    std::optional<float> emitter_threshold_; ///< Nothing while the emitters are out of date.
    TrackedArray<detail::Row> emitter_rows_;
    RowTable emitter_table_;
    detail::TraceFeatures compiled_features_; ///< Those of the bins' programs.
    std::unordered_map<detail::FragmentKey, Program, HashBytes> fragment_programs_;
};

} // namespace burnish
