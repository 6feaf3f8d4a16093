#include "gpu/shadow_cache.hpp"

namespace burnish {
namespace {

std::size_t bytes_of(const TargetShape& shape) { return shape.size.area() * shape.layers * sizeof(float); }

} // namespace

void ShadowCache::reserve(const std::shared_ptr<ShadowMaps>& maps, const TargetShape& shape) {
    std::erase_if(holders_, [&](const std::weak_ptr<ShadowMaps>& holder) {
        const std::shared_ptr<ShadowMaps> other = holder.lock();
        return !other || !other->targets || other == maps;
    });
    if (!maps->targets || maps->targets->shape() != shape) {
        *maps = {};
        std::size_t bytes = bytes_of(shape);
        for (const std::weak_ptr<ShadowMaps>& holder : holders_) {
            bytes += bytes_of(holder.lock()->targets->shape());
        }
        for (auto holder = holders_.begin(); holder != holders_.end() && bytes > budget_bytes_; ++holder) {
            ShadowMaps evicted = std::exchange(*holder->lock(), {});
            bytes -= bytes_of(evicted.targets->shape());
            if (evicted.targets->shape() == shape) { // Taking them over spares an allocation.
                maps->targets = std::move(evicted.targets);
            }
        }
    }
    if (!maps->targets) {
        maps->targets = std::make_unique<Targets>(gl_, shape);
    }
    holders_.push_back(maps);
}

} // namespace burnish
