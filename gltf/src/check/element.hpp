#pragma once

#include "warnings.hpp"

#include <fmt/format.h>
#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace burnish::gltf {

/// A JSON value together with its path, such as `nodes[3].mesh`, for error messages. It may be absent, and
/// `null` counts as absent. Reading a value that is absent or of another type throws `LoadError`.
class Element {
public:
    Element(const nlohmann::json& root, Warnings& warnings) : value_(&root), warnings_(&warnings) {}

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& path() const { return path_; }

    Element operator[](std::string_view key) const;
    Element extension(std::string_view name) const { return (*this)["extensions"][name]; }
    /// The descendant at a JSON pointer, which must pass through objects only.
    Element at(std::string_view pointer) const;
    /// An array's items and an object's members. Both are empty if the element is absent.
    std::vector<Element> items() const;
    std::vector<std::string> keys() const;

    bool boolean_or(bool fallback) const;
    std::string_view text() const;
    std::string text_or_empty() const;
    /// Its member `extras` as JSON text. Empty if there is none, or with a warning if it nests too deeply.
    std::string extras() const;
    /// The position of the text among `choices`.
    std::size_t choice(std::span<const std::string_view> choices) const;

    /// Within the range of a float.
    double precise_number() const;
    float number() const { return static_cast<float>(precise_number()); }
    /// An array of `count` numbers; for a count of 1, also a number alone.
    std::vector<float> numbers(std::size_t count) const;
    /// An integer, which the file may write as `4.0`.
    std::uint64_t integer(std::uint64_t low = 0, std::uint64_t high = std::uint64_t{1} << 48U) const;
    std::uint64_t integer_or(std::uint64_t fallback) const { return value_ ? integer() : fallback; }

    /// An index into an array of `count` things, which `plural` names.
    std::size_t index(std::size_t count, std::string_view plural) const;
    std::optional<std::size_t> optional_index(std::size_t count, std::string_view plural) const {
        return value_ ? std::optional(index(count, plural)) : std::nullopt;
    }

    /// The message continues a sentence that starts with the path.
    template <class... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        fail_with(fmt::format(format, std::forward<Args>(args)...));
    }
    template <class... Args> void warn(fmt::format_string<Args...> format, Args&&... args) const {
        warnings_->add(path_ + " " + fmt::format(format, std::forward<Args>(args)...));
    }

private:
    Element(const nlohmann::json* value, std::string path, Warnings* warnings);

    [[noreturn]] void fail_with(const std::string& message) const;
    [[noreturn]] void fail_type(std::string_view wanted) const;

    const nlohmann::json* value_;
    std::string path_;
    Warnings* warnings_;
};

} // namespace burnish::gltf
