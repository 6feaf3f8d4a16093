#include "deferred/visibility_buffer.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace burnish {
namespace {

namespace flag = detail::instance_flag;

/// The instances that were drawn into a strip, whose triangles are numbered one after another from 1.
class DrawnInstances {
public:
    /// Returns the number of its first triangle.
    std::uint32_t add(std::int32_t instance, std::size_t triangles) {
        instances_.push_back(instance);
        firsts_.push_back(firsts_.back() + static_cast<std::uint32_t>(triangles));
        return firsts_[instances_.size() - 1];
    }

    /// Neighbouring samples mostly lie on the same instance, so that is tried first.
    SampleHit hit_of(std::uint32_t number) {
        if (number == 0) {
            return {};
        }
        if (number < firsts_[last_] || number >= firsts_[last_ + 1]) {
            last_ = std::ranges::upper_bound(firsts_, number) - firsts_.begin() - 1;
        }
        return {instances_[last_], static_cast<std::int32_t>(number - firsts_[last_])};
    }

private:
    std::vector<std::int32_t> instances_;
    std::vector<std::uint32_t> firsts_{1}; ///< Each instance's first triangle number, and then the end.
    std::size_t last_ = 0;
};

/// Nothing for an instance that is hidden in that view's scene.
std::optional<glm::mat4> world_matrix_of(const FragmentSearch& search, const RayInstance& instance,
                                         const View& view) {
    if (instance.row == RayInstance::posed) {
        return glm::translate(glm::mat4(1), search.anchor);
    }
    const detail::NodeRecord record = search.stack
                                          ? search.stack->record_at(view.scene, instance.row)
                                          : search.batch.scenes.front().scene->record_at(instance.row);
    return record.is_hidden != 0 ? std::nullopt : std::optional(record.world_matrix());
}

DrawnInstances rasterize(const FragmentSearch& search, const PixelBand& strip, IdRasterizer& rasterizer) {
    const View& view = search.batch.views[strip.first_view];
    const Size size = search.batch.shape.size;
    const Frustum frustum(
        cropped(view, {size.width, size.height}, {-1, strip.top - 1}, {size.width + 2, strip.height + 2}));
    rasterizer.begin(size, strip);
    DrawnInstances drawn;
    for (std::int32_t number = 0; number < std::ssize(search.instances); ++number) {
        const RayInstance& instance = search.instances[number];
        std::optional<glm::mat4> matrix =
            (instance.flags & flag::deferred) != 0 ? world_matrix_of(search, instance, view) : std::nullopt;
        if (!matrix || !frustum.may_see(instance.box.transformed(*matrix))) {
            continue;
        }
        const bool is_reversed =
            (instance.flags & flag::reversed) != 0 || glm::determinant(glm::mat3(*matrix)) < 0;
        const bool culls_front = (instance.flags & flag::culls_front) != 0;
        const bool culls_back = (instance.flags & flag::culls_back) != 0;
        (*matrix)[3] -= glm::vec4(view.eye, 0);
        rasterizer.draw(*instance.mesh, view.to_clip * *matrix,
                        drawn.add(number, instance.mesh->triangle_count()),
                        is_reversed ? culls_back : culls_front, is_reversed ? culls_front : culls_back);
    }
    return drawn;
}

template <int Samples>
void list_fragments(const FragmentSearch& search, const PixelBand& strip, const IdRasterizer& rasterizer,
                    DrawnInstances drawn, std::vector<detail::Fragment>& fragments) {
    for (glm::ivec3 texel(0, strip.top, strip.first_view); texel.y < strip.top + strip.height; ++texel.y) {
        const std::uint64_t* row = rasterizer.samples(texel.y, 0);
        for (texel.x = 0; texel.x < strip.width; ++texel.x) {
            std::array<std::uint32_t, Samples> numbers{};
            std::uint32_t differences = 0;
            for (int sample = 0; sample < Samples; ++sample) {
                numbers[sample] = static_cast<std::uint32_t>(row[sample * strip.width + texel.x]);
                differences |= numbers[sample] ^ numbers[0];
            }
            if (differences != 0) {
                std::array<SampleHit, Samples> hits;
                std::ranges::transform(numbers, hits.begin(),
                                       [&](std::uint32_t number) { return drawn.hit_of(number); });
                merge_samples(hits, texel, search.instances, strip.keeps_misses, fragments);
            } else if (numbers[0] != 0 || strip.keeps_misses) {
                fragments.push_back(make_fragment(texel, (1U << Samples) - 1, 0, drawn.hit_of(numbers[0])));
            }
        }
    }
}

} // namespace

void VisibilityBuffer::find_fragments(Gl& gl, const FragmentSearch& search, FragmentList& list) {
    rasterizers_.resize(detail::core_count());
    const auto find = [&](int worker, const PixelBand& strip, std::vector<detail::Fragment>& fragments) {
        std::unique_ptr<IdRasterizer>& rasterizer = rasterizers_[worker];
        if (!rasterizer) {
            rasterizer = std::make_unique<IdRasterizer>();
        }
        (strip.samples == 1 ? list_fragments<1> : list_fragments<4>)(search, strip, *rasterizer,
                                                                     rasterize(search, strip, *rasterizer),
                                                                     fragments);
    };
    list.find_on_cpu(gl, search.band, search.instances, search.bin_count,
                     static_cast<int>(rasterizers_.size()), find);
}

} // namespace burnish
