#include "gpu/buffer_pool.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_set>

namespace burnish {
namespace {

/// A larger set gains nothing from sharing, and would make a page expensive to grow.
constexpr std::size_t max_shared_set_bytes = 4U << 20U;
constexpr std::size_t max_shared_page_bytes = 128U << 20U;

std::size_t element_bytes(std::span<const int> strides) {
    return std::reduce(strides.begin(), strides.end(), std::size_t{0});
}

bool may_share(const ArraySet& set) {
    return !set.needs_own_page && set.count * element_bytes(set.strides) <= max_shared_set_bytes;
}

bool fits(const BufferPool::Range& range, const ArraySet& set) {
    return range.count == set.count && range.page->strides == set.strides &&
           range.page->is_shared == may_share(set);
}

bool is_same(const std::weak_ptr<const void>& source, const ArraySet::Array& array) {
    return !source.owner_before(array.identity) && !array.identity.owner_before(source);
}

std::size_t count_same(const BufferPool::Range& range, const ArraySet& set) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < set.arrays.size(); ++i) {
        count += is_same(range.sources[i], set.arrays[i]) ? 1 : 0;
    }
    return count;
}

} // namespace

std::size_t BufferPool::Page::used() const {
    return std::transform_reduce(ranges.begin(), ranges.end(), std::size_t{0}, std::plus(),
                                 [](const auto& range) { return range->count; });
}

std::size_t BufferPool::Page::offset_of(std::size_t section) const {
    return capacity * element_bytes(std::span(strides).first(section));
}

BufferPool::Range* BufferPool::find(const ArraySet& set) const {
    const auto [first, last] = by_key_.equal_range(set.arrays.front().identity.get());
    const auto found = std::find_if(first, last, [&](const auto& entry) {
        return fits(*entry.second, set) && count_same(*entry.second, set) == set.arrays.size();
    });
    return found == last ? nullptr : found->second;
}

BufferPool::Range* BufferPool::take_retired(const ArraySet& set) {
    constexpr std::ptrdiff_t max_searched = 64; // Keeps the search from growing with the scene.
    const auto worth = [&](const Range* range) {
        return fits(*range, set) ? 1 + count_same(*range, set) : 0;
    };
    const auto last = retired_.rbegin() + std::min(std::ssize(retired_), max_searched);
    const auto best = std::ranges::max_element(retired_.rbegin(), last, {}, worth);
    if (best == last || worth(*best) == 0) {
        return nullptr;
    }
    Range* range = *best;
    retired_.erase(std::next(best).base());
    return range;
}

void BufferPool::compact(Page& page, std::size_t capacity) {
    GlBuffer buffer(gl_, capacity * element_bytes(page.strides));
    std::uint32_t to = 0;
    for (auto range = page.ranges.begin(); range != page.ranges.end();) {
        const std::uint32_t from = (*range)->first;
        std::uint32_t count = 0;
        for (; range != page.ranges.end() && (*range)->first == from + count;
             ++range) { // Neighbours are one copy.
            (*range)->first = to + count;
            count += (*range)->count;
        }
        for (std::size_t section = 0; section < page.strides.size(); ++section) {
            const GLintptr stride = page.strides[section];
            const std::size_t new_offset = capacity * element_bytes(std::span(page.strides).first(section));
            gl_.CopyNamedBufferSubData(page.buffer.name(), buffer.name(),
                                       static_cast<GLintptr>(page.offset_of(section)) + from * stride,
                                       static_cast<GLintptr>(new_offset) + to * stride, count * stride);
        }
        to += count;
    }
    page.buffer = std::move(buffer);
    page.capacity = static_cast<std::uint32_t>(capacity);
    version_ = next_version();
}

BufferPool::Range& BufferPool::allocate(const ArraySet& set, std::size_t upcoming) {
    const std::size_t max_capacity = max_shared_page_bytes / element_bytes(set.strides);
    const auto takes_set = [&](const std::unique_ptr<Page>& page) {
        return page->is_shared && page->strides == set.strides &&
               (page->end() + set.count <= page->capacity || page->capacity < max_capacity ||
                page->used() < max_capacity / 2);
    };
    const auto found = may_share(set) ? std::ranges::find_if(pages_, takes_set) : pages_.end();
    Page& page = found != pages_.end()
                     ? **found
                     : *pages_.emplace_back(std::make_unique<Page>(Page{set.strides, may_share(set)}));
    if (page.end() + set.count > page.capacity) {
        const std::size_t used = page.used();
        compact(page, page.is_shared ? std::min(used + used / 2 + upcoming, max_capacity) : set.count);
    }
    if (page.end() + set.count > page.capacity) { // The page has just reached its largest size.
        return allocate(set, upcoming);
    }
    return *page.ranges.emplace_back(std::make_unique<Range>(
        Range{&page, page.end(), set.count, std::vector<std::weak_ptr<const void>>(set.arrays.size())}));
}

void BufferPool::fill(Range& range, const ArraySet& set) {
    for (std::size_t section = 0; section < set.arrays.size(); ++section) {
        if (const ArraySet::Array& array = set.arrays[section]; !is_same(range.sources[section], array)) {
            range.page->buffer.write(range.page->offset_of(section) +
                                         std::size_t{range.first} * set.strides[section],
                                     array.bytes);
            range.sources[section] = array.identity;
        }
    }
    range.key = set.arrays.front().identity.get();
    by_key_.emplace(range.key, &range);
}

std::vector<const BufferPool::Range*> BufferPool::upload(std::span<const ArraySet> sets) {
    // The room that is needed is counted first, so that a page grows once.
    std::map<std::vector<int>, std::size_t> upcoming;
    std::unordered_set<const void*> counted;
    for (const ArraySet& set : sets) {
        if (find(set)) {
            continue;
        }
        if (Range* retired = take_retired(set)) {
            fill(*retired, set);
        } else if (may_share(set) && counted.insert(set.arrays.front().identity.get()).second) {
            upcoming[set.strides] += set.count;
        }
    }
    std::vector<const Range*> ranges;
    for (const ArraySet& set : sets) {
        Range* range = find(set);
        if (!range) {
            std::size_t& rest = upcoming[set.strides];
            range = &allocate(set, std::max<std::size_t>(rest, set.count));
            rest -= may_share(set) ? std::min<std::size_t>(rest, set.count) : 0;
            fill(*range, set);
        }
        ranges.push_back(range);
    }
    return ranges;
}

void BufferPool::retire_dead(bool thoroughly) {
    constexpr std::size_t ranges_per_call = 256;
    ++turn_;
    for (const std::unique_ptr<Page>& page : pages_) {
        const std::size_t stride = thoroughly ? 1 : page->ranges.size() / ranges_per_call + 1;
        for (std::size_t i = turn_ % stride; i < page->ranges.size(); i += stride) {
            const std::unique_ptr<Range>& range = page->ranges[i];
            if (range->key &&
                std::ranges::any_of(range->sources, [](const auto& source) { return source.expired(); })) {
                const auto [first, last] = by_key_.equal_range(std::exchange(range->key, nullptr));
                by_key_.erase(std::find_if(first, last,
                                           [&](const auto& entry) { return entry.second == range.get(); }));
                retired_.push_back(range.get());
            }
        }
    }
    std::ranges::reverse(retired_);
}

void BufferPool::free_retired() {
    if (std::exchange(retired_, {}).empty()) {
        return;
    }
    for (const std::unique_ptr<Page>& page : pages_) {
        std::erase_if(page->ranges, [](const std::unique_ptr<Range>& range) { return !range->key; });
    }
    std::erase_if(pages_, [](const std::unique_ptr<Page>& page) { return page->ranges.empty(); });
    for (const std::unique_ptr<Page>& page : pages_) {
        if (const std::size_t used = page->used(); used < page->capacity / 4) {
            compact(*page, used + used / 2);
        }
    }
}

} // namespace burnish
