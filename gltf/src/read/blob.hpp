#pragma once

#include <burnish/core/shared_array.hpp>

#include <algorithm>
#include <functional>
#include <mutex>

namespace burnish::gltf {

using Bytes = std::span<const std::byte>;

/// A zero-copy slice keeps the whole buffer alive, so a small one is better copied.
inline bool is_worth_sharing(std::size_t part, std::size_t whole) { return part >= whole / 8; }

/// A lazily read byte range of a file, so that a large model is checked against the limits before it takes
/// any memory. All slices share one read of the file, and threads may use them at once.
class Blob {
public:
    using Fetch = std::function<std::vector<std::byte>(std::size_t offset, std::size_t size)>;

    /// An empty blob, which cannot be read.
    Blob() = default;
    Blob(std::size_t size, Fetch fetch) : file_(std::make_shared<File>()), size_(size) {
        file_->size = size;
        file_->fetch = std::move(fetch);
    }
    explicit Blob(SharedArray<std::byte> bytes) : Blob(bytes.size(), nullptr) {
        file_->bytes = std::move(bytes);
    }

    std::size_t size() const { return size_; }
    std::size_t file_size() const { return file_->size; }

    /// A slice, clamped to this blob's end.
    Blob part(std::size_t offset, std::size_t size) const {
        Blob result = *this;
        result.offset_ += std::min(offset, size_);
        result.size_ = std::min(size, size_ - std::min(offset, size_));
        return result;
    }

    /// Reads no more of the file than this part.
    SharedArray<std::byte> peek() const {
        const std::scoped_lock lock(file_->mutex);
        return file_->bytes ? within(file_->bytes) : file_->fetch(offset_, size_);
    }

    /// Reads the whole file, which the result keeps alive.
    SharedArray<std::byte> read() const {
        const std::scoped_lock lock(file_->mutex);
        if (!file_->bytes) {
            file_->bytes = file_->fetch(0, file_->size);
        }
        return within(file_->bytes);
    }

    /// The bytes for long-term storage: shared if they are a large part of the file, else copied.
    SharedArray<std::byte> take() const {
        const SharedArray<std::byte> bytes = read();
        return is_worth_sharing(size_, file_->size) ? bytes : std::vector(bytes.begin(), bytes.end());
    }

private:
    struct File {
        std::size_t size = 0;
        Fetch fetch;
        std::mutex mutex;
        SharedArray<std::byte> bytes;
    };

    SharedArray<std::byte> within(const SharedArray<std::byte>& whole) const {
        return {whole.storage(), whole.span().subspan(offset_, size_)};
    }

    std::shared_ptr<File> file_;
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
};

} // namespace burnish::gltf
