#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace burnish {

/// An immutable array whose copies share their elements, so a renderer may keep reading one while the
/// scene moves on to another. It may be absent, which is not the same as empty.
template <class T> class SharedArray {
public:
    using value_type = T;

    SharedArray() = default;
    SharedArray(std::vector<T> values)
        : SharedArray(std::make_shared<const std::vector<T>>(std::move(values))) {}
    SharedArray(std::initializer_list<T> values) : SharedArray(std::vector<T>(values)) {}
    /// Wraps values without copying them. `storage` keeps them alive, and they must never change.
    SharedArray(std::shared_ptr<const void> storage, std::span<const T> values)
        : storage_(std::move(storage)), values_(values), identity_(std::make_shared<char>()) {}

    /// Whether the array is present.
    explicit operator bool() const { return storage_ != nullptr; }

    std::size_t size() const { return span().size(); }
    bool empty() const { return size() == 0; }
    const T* data() const { return span().data(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return values_[index]; }
    std::span<const T> span() const { return storage_ ? values_ : std::span<const T>(); }

    /// Equal for copies of one array, and for no others while it lives.
    std::shared_ptr<const void> identity() const { return identity_; }
    /// Keeps the elements alive and not the identity, so a reader does not hold on to a renderer's upload.
    std::shared_ptr<const void> storage() const { return storage_; }

private:
    explicit SharedArray(const std::shared_ptr<const std::vector<T>>& owned) : SharedArray(owned, *owned) {}

    std::shared_ptr<const void> storage_;
    std::span<const T> values_; ///< Stale once the storage has been moved from.
    std::shared_ptr<const void> identity_;
};

} // namespace burnish
