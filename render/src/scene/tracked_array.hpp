#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace burnish {

/// An array that knows which of its parts have really changed, so that only those are uploaded.
template <class T> class TrackedArray {
public:
    struct Range {
        std::size_t begin;
        std::size_t end;
    };

    std::span<const T> values() const { return values_; }

    /// How many writes have changed it.
    std::size_t edit_count() const { return edit_count_; }

    /// The array grows as needed. Returns whether anything has changed.
    bool write(std::size_t offset, std::span<const T> values) {
        const std::size_t end = offset + values.size();
        if (values.empty()) {
            return false;
        }
        if (end > values_.size()) {
            mark({std::min(offset, values_.size()), end});
            values_.resize(end);
        } else if (std::memcmp(&values_[offset], values.data(), values.size_bytes()) != 0) {
            mark({offset, end});
        } else {
            return false;
        }
        std::ranges::copy(values, &values_[offset]);
        ++edit_count_;
        return true;
    }

    /// Replaces all values, and compares them in blocks.
    void assign(std::span<const T> values) {
        constexpr std::size_t block = 2048 / sizeof(T);
        for (std::size_t first = 0; first < values.size(); first += block) {
            write(first, values.subspan(first, std::min(block, values.size() - first)));
        }
        values_.resize(values.size());
    }

    /// The changes since the last call, in order.
    std::vector<Range> take_changes() {
        std::vector<Range> unsorted = std::exchange(changes_, {});
        std::ranges::sort(unsorted, {}, &Range::begin);
        for (const Range& range : unsorted) {
            if (range.begin < values_.size()) {
                mark({range.begin, std::min(range.end, values_.size())});
            }
        }
        return std::exchange(changes_, {});
    }

private:
    void mark(Range range) {
        constexpr std::size_t cheap_gap = 128 / sizeof(T); // Sending it along costs less than another call.
        if (!changes_.empty() && range.begin >= changes_.back().begin &&
            range.begin <= changes_.back().end + cheap_gap) {
            changes_.back().end = std::max(changes_.back().end, range.end);
        } else {
            changes_.push_back(range);
        }
    }

    std::vector<T> values_;
    std::vector<Range> changes_;
    std::size_t edit_count_ = 0;
};

} // namespace burnish
