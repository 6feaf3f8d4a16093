/// Allocators of the slots and rows of a flat scene. What is freed is used again, so nothing else moves.
#pragma once

#include "scene/flat_scene.hpp"

#include <unordered_map>

namespace burnish {

/// Values whose indices stay the same.
template <class Value> class Slots {
public:
    Slot add() {
        if (free_.empty()) {
            values_.emplace_back();
            return size() - 1;
        }
        const Slot slot = free_.back();
        free_.pop_back();
        return slot;
    }
    void remove(Slot slot) {
        values_[slot] = {};
        free_.push_back(slot);
    }

    /// The number of slots, including the free ones.
    Slot size() const { return static_cast<Slot>(values_.size()); }
    Value& operator[](Slot slot) { return values_[slot]; }
    const Value& operator[](Slot slot) const { return values_[slot]; }

private:
    std::vector<Value> values_;
    std::vector<Slot> free_;
};

/// One reference-counted slot for each key.
template <class Key, class Value> class SharedSlots {
public:
    /// Also returns whether the slot is new. Its value is then for the caller to fill.
    std::pair<Slot, bool> acquire(const Key& key) {
        const auto [found, is_new] = by_key_.try_emplace(key, no_slot);
        if (is_new) {
            found->second = entries_.add();
            entries_[found->second].key = key;
        }
        ++entries_[found->second].users;
        return {found->second, is_new};
    }

    /// Calls `on_free(value)` if this was the last user.
    template <class OnFree> void release(Slot slot, OnFree on_free) {
        if (Entry& entry = entries_[slot]; --entry.users == 0) {
            on_free(entry.value);
            by_key_.erase(entry.key);
            entries_.remove(slot);
        }
    }

    Slot size() const { return entries_.size(); }
    Value& operator[](Slot slot) { return entries_[slot].value; }
    const Value& operator[](Slot slot) const { return entries_[slot].value; }
    Slot slot_of(const Key& key) const { return by_key_.at(key); }

    /// Calls `visit(slot, value)` for each slot in use.
    template <class Visit> void for_each(Visit visit) {
        for (Slot slot = 0; slot < entries_.size(); ++slot) {
            if (entries_[slot].users > 0) {
                visit(slot, entries_[slot].value);
            }
        }
    }

    /// The same, where `visit` reads the object that each value points to. Those lie scattered, so it asks
    /// for them ahead.
    template <class Object, class Visit> void for_each(const Object* Value::* object, Visit visit) {
        constexpr Slot ahead = 8;
        constexpr std::size_t cache_line = 64;
        for_each([&](Slot slot, Value& value) {
            const auto* coming = reinterpret_cast<const std::byte*>(
                entries_[std::min(slot + ahead, size() - 1)].value.*object);
            for (std::size_t offset = 0; coming && offset < sizeof(Object); offset += cache_line) {
                __builtin_prefetch(coming + offset);
            }
            visit(slot, value);
        });
    }

private:
    struct Entry {
        Value value{};
        std::uint32_t users = 0;
        Key key{};
    };

    Slots<Entry> entries_;
    std::unordered_map<Key, Slot> by_key_;
};

struct RowBlock {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Hands out blocks of rows, with a free list for each length.
class RowAllocator {
public:
    /// Gives the block this length, and moves it only if that differs.
    void resize(RowBlock& block, std::size_t count) {
        if (block.count == count) {
            return;
        }
        if (block.count > 0) {
            free_[block.count].push_back(block.first);
        }
        used_ = used_ - block.count + count;
        block.count = static_cast<std::uint32_t>(count);
        if (std::vector<std::uint32_t>& list = free_[block.count]; list.empty()) {
            block.first = std::exchange(end_, end_ + block.count);
        } else {
            block.first = list.back();
            list.pop_back();
        }
    }
    void free(RowBlock& block) { resize(block, 0); }

    std::size_t used() const { return used_; }
    std::size_t unused() const { return end_ - used_; }

private:
    std::uint32_t end_ = 0;
    std::size_t used_ = 0;
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> free_;
};

} // namespace burnish
