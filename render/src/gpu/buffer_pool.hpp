#pragma once

#include "gl/objects.hpp"
#include "scene/flat_scene.hpp"

#include <unordered_map>

namespace burnish {

/// Arrays of one length that are stored side by side: a mesh's vertex attributes, or its indices alone.
struct ArraySet {
    struct Array {
        std::shared_ptr<const void> identity;
        std::span<const std::byte> bytes;
    };

    std::vector<Array> arrays;
    std::vector<int> strides; ///< The bytes of one element of each.
    std::uint32_t count = 0;
    bool needs_own_page = false; ///< Set where shaders need its first element to be element 0.
};

/// Geometry in a few large buffers, so that one multi-draw serves many meshes and a shader can fetch any
/// triangle. A page is one buffer with a section for each array, and all sets with the same strides share it.
/// A set stays for as long as its arrays live.
class BufferPool {
public:
    struct Page;

    /// Where one set lies. Its address is stable, and its `first` changes only with the pool's version.
    struct Range {
        Page* page;
        std::uint32_t first;
        std::uint32_t count;
        std::vector<std::weak_ptr<const void>> sources;
        const void* key = nullptr; ///< The identity of its first array. Null once it is retired.
    };

    struct Page {
        std::vector<int> strides;
        bool is_shared = false;
        GlBuffer buffer{};
        std::uint32_t capacity = 0;
        std::vector<std::unique_ptr<Range>> ranges{}; ///< In the order of their places.

        std::uint32_t end() const { return ranges.empty() ? 0 : ranges.back()->first + ranges.back()->count; }
        std::size_t used() const;
        /// Where a section starts in the buffer, in bytes.
        std::size_t offset_of(std::size_t section) const;
    };

    explicit BufferPool(Gl& gl) : gl_(gl) {}

    /// Uploads the sets that are missing. None may be empty.
    std::vector<const Range*> upload(std::span<const ArraySet> sets);
    Version version() const { return version_; }

    /// A range with a dead array is retired first, and freed only after the frame's uploads: a deforming mesh
    /// then takes over its old range, and uploads only the arrays that differ.
    /// Unless `thoroughly` is set, a large page has only a part of its ranges looked at in each call.
    void retire_dead(bool thoroughly);
    void free_retired();

private:
    Range* find(const ArraySet& set) const;
    Range* take_retired(const ArraySet& set);
    /// `upcoming` is the number of elements with these strides that are still to come, with this set's.
    Range& allocate(const ArraySet& set, std::size_t upcoming);
    void fill(Range& range, const ArraySet& set);
    /// Moves the page's ranges together in a new buffer.
    void compact(Page& page, std::size_t capacity);

    Gl& gl_;
    std::vector<std::unique_ptr<Page>> pages_;
    std::unordered_multimap<const void*, Range*> by_key_;
    std::vector<Range*> retired_; ///< The first to be retired comes last.
    Version version_ = 0;
    std::size_t turn_ = 0; ///< Counts the calls of `retire_dead`.
};

} // namespace burnish
