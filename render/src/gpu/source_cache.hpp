#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace burnish {

/// GPU copies of immutable data. Each lasts as long as its source, and then one frame more in a pool: an
/// update replaces an array or an image, so its successor finds the old storage and allocates nothing.
template <class Value> class SourceCache {
public:
    /// One source may have several copies, told apart by `variant`.
    Value* find(const void* source, int variant = 0) {
        const auto found = entries_.find({source, variant});
        return found == entries_.end() ? nullptr : &found->second.value;
    }

    Value& insert(const std::shared_ptr<const void>& source, Value value, int variant = 0) {
        return entries_.insert_or_assign({source.get(), variant}, Entry{source, std::move(value)})
            .first->second.value;
    }

    /// Call it before any look-up in a frame, since a dead source's address may be in use again.
    void retire_dead() {
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            if (entry->second.source.expired()) {
                pooled_.push_back(std::move(entry->second.value));
                entry = entries_.erase(entry);
            } else {
                ++entry;
            }
        }
    }

    template <class Fits> std::optional<Value> take_pooled(Fits fits) {
        constexpr std::ptrdiff_t patience = 64; // Keeps the search from growing with the scene.
        const auto last = pooled_.rbegin() + std::min(std::ssize(pooled_), patience);
        const auto found = std::find_if(pooled_.rbegin(), last, fits);
        if (found == last) {
            return std::nullopt;
        }
        std::optional<Value> pooled = std::move(*found);
        pooled_.erase(std::next(found).base());
        return pooled;
    }

    void free_pooled() { pooled_.clear(); }

private:
    struct Entry {
        std::weak_ptr<const void> source;
        Value value;
    };

    std::map<std::pair<const void*, int>, Entry> entries_;
    std::vector<Value> pooled_;
};

} // namespace burnish
