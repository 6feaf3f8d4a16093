#pragma once

#include <string>

namespace burnish {

/// Application data, as glTF's `extras` holds it. It changes no picture, and copies and saved files keep it.
class HasExtras {
public:
    /// Deeper JSON is refused, so that a saved file stays within the default `Limits::json_depth`.
    static constexpr int max_extras_depth = 200;

    /// JSON text, or empty if there is none.
    const std::string& get_extras() const { return extras_; }
    /// Throws `std::invalid_argument` for text that is neither empty nor JSON.
    void set_extras(std::string json);

protected:
    HasExtras() = default;
    ~HasExtras() = default;

    void copy_extras(const HasExtras& other) { extras_ = other.extras_; }

private:
    std::string extras_;
};

} // namespace burnish
