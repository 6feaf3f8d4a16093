#include "check/element.hpp"

#include <burnish/core/errors.hpp>
#include <burnish/core/extras.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace burnish::gltf {
namespace {

/// Builds a path by hand: every JSON access makes one, and `fmt::format` takes several times as long.
std::string joined(std::string_view parent, std::string_view separator, std::string_view rest) {
    std::string path;
    path.reserve(parent.size() + separator.size() + rest.size());
    path.append(parent).append(separator).append(rest);
    return path;
}

bool nests_within(const nlohmann::json& value, int depth) {
    return !value.is_structured() ||
           (depth > 0 && std::ranges::all_of(value, [&](const nlohmann::json& child) {
                return nests_within(child, depth - 1);
            }));
}

} // namespace

Element::Element(const nlohmann::json* value, std::string path, Warnings* warnings)
    : value_(value && !value->is_null() ? value : nullptr), path_(std::move(path)), warnings_(warnings) {}

void Element::fail_with(const std::string& message) const {
    throw LoadError((path_.empty() ? "the JSON" : path_) + " " + message);
}

void Element::fail_type(std::string_view wanted) const {
    if (!value_) {
        fail("is missing");
    }
    fail("must be {}, and is of type {}", wanted, value_->type_name());
}

Element Element::operator[](std::string_view key) const {
    std::string path = joined(path_, path_.empty() ? "" : ".", key);
    // Some exporters write an empty object as [].
    if (!value_ || (value_->is_array() && value_->empty())) {
        return {nullptr, std::move(path), warnings_};
    }
    if (!value_->is_object()) {
        fail_type("an object");
    }
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, std::move(path), warnings_};
}

Element Element::at(std::string_view pointer) const {
    Element element = *this;
    while (!pointer.empty()) {
        const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
        element = element[pointer.substr(1, end - 1)];
        pointer.remove_prefix(end);
    }
    return element;
}

std::vector<Element> Element::items() const {
    if (!value_) {
        return {};
    }
    if (!value_->is_array()) {
        fail_type("an array");
    }
    std::vector<Element> items;
    items.reserve(value_->size());
    for (const nlohmann::json& item : *value_) {
        items.push_back({&item, joined(path_, "[", std::to_string(items.size()) + "]"), warnings_});
    }
    return items;
}

std::vector<std::string> Element::keys() const {
    if (!value_) {
        return {};
    }
    if (!value_->is_object()) {
        fail_type("an object");
    }
    std::vector<std::string> keys;
    for (const auto& member : value_->items()) {
        keys.push_back(member.key());
    }
    return keys;
}

bool Element::boolean_or(bool fallback) const {
    if (value_ && !value_->is_boolean()) {
        fail_type("true or false");
    }
    return value_ ? value_->get<bool>() : fallback;
}

std::string_view Element::text() const {
    if (!value_ || !value_->is_string()) {
        fail_type("a string");
    }
    return value_->get_ref<const std::string&>();
}

std::string Element::text_or_empty() const {
    return value_ && value_->is_string() ? std::string(text()) : "";
}

std::string Element::extras() const {
    if (!value_ || !value_->contains("extras")) {
        return "";
    }
    const Element member = (*this)["extras"];
    if (member && !nests_within(*member.value_, HasExtras::max_extras_depth)) {
        member.warn("nests more than {} deep, and is left out", HasExtras::max_extras_depth);
        return "";
    }
    return member ? member.value_->dump() : "";
}

std::size_t Element::choice(std::span<const std::string_view> choices) const {
    const auto found = std::ranges::find(choices, text());
    if (found == choices.end()) {
        fail("is '{}', and must be one of {}", text(), fmt::join(choices, ", "));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

double Element::precise_number() const {
    if (!value_ || !value_->is_number()) {
        fail_type("a number");
    }
    constexpr double largest = std::numeric_limits<float>::max();
    return std::clamp(value_->get<double>(), -largest, largest);
}

std::vector<float> Element::numbers(std::size_t count) const {
    if (!value_ || (count == 1 && !value_->is_array())) {
        return {number()};
    }
    std::vector<float> numbers;
    for (const Element& item : items()) {
        numbers.push_back(item.number());
    }
    if (numbers.size() != count) {
        fail("has {} numbers, and needs {}", numbers.size(), count);
    }
    return numbers;
}

std::uint64_t Element::integer(std::uint64_t low, std::uint64_t high) const {
    if (!value_ || !value_->is_number()) {
        fail_type("a whole number");
    }
    const auto value = value_->get<double>();
    if (value != std::floor(value)) {
        fail("must be a whole number, not {}", value);
    }
    if (value < static_cast<double>(low)) {
        fail("must be at least {}, not {}", low, value);
    }
    if (value > static_cast<double>(high)) {
        fail("is {}, which is past the limit of {}", value, high);
    }
    return static_cast<std::uint64_t>(value);
}

std::size_t Element::index(std::size_t count, std::string_view plural) const {
    const std::uint64_t value = integer();
    if (value >= count) {
        fail("is {}, but there are {} {}", value, count, plural);
    }
    return value;
}

} // namespace burnish::gltf
