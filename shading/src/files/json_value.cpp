#include "files/json_value.hpp"

#include <burnish/core/detail/near_names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace burnish::serializers {

JsonValue::JsonValue(const Json* value, std::string path, std::string key)
    : value_(value && !value->is_null() ? value : nullptr), path_(std::move(path)), key_(std::move(key)) {}

JsonValue JsonValue::member(std::string_view key) const {
    std::string name(key);
    const Json* found = value_ && value_->contains(name) ? &value_->at(name) : nullptr;
    return {found, fmt::format("{}{}{:.100}", path_, path_.empty() ? "" : ".", key), std::move(name)};
}

JsonValue JsonValue::operator[](std::string_view key) const {
    expect(!value_ || value_->is_object(), "an object");
    asked_.emplace_back(key);
    return member(key);
}

std::vector<JsonValue> JsonValue::items() const {
    expect(!value_ || value_->is_array(), "an array");
    std::vector<JsonValue> all;
    for (std::size_t i = 0; value_ && i < value_->size(); ++i) {
        all.push_back({&(*value_)[i], fmt::format("{}[{}]", path_, i), ""});
    }
    return all;
}

std::vector<JsonValue> JsonValue::members() const {
    std::vector<JsonValue> all;
    if (value_) {
        expect(value_->is_object(), "an object");
        for (const auto& entry : value_->items()) {
            all.push_back(member(entry.key()));
        }
    }
    return all;
}

const std::string& JsonValue::text() const {
    expect(is_text(), "a string");
    return value_->get_ref<const std::string&>();
}

bool JsonValue::boolean() const {
    expect(value_ && value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

double JsonValue::number() const {
    expect(value_ && value_->is_number(), "a number");
    return value_->get<double>();
}

int JsonValue::whole() const {
    const double given = number();
    if (given != std::floor(given) || given < std::numeric_limits<int>::min() ||
        given > std::numeric_limits<int>::max()) {
        fail(fmt::format("expected a whole number of 32 bits, and found {}", given));
    }
    return static_cast<int>(given);
}

void JsonValue::read_floats(std::span<float> values) const {
    const std::vector<JsonValue> numbers = value_ && value_->is_array() ? items() : std::vector{*this};
    if (numbers.size() != values.size()) {
        fail(fmt::format("expected {} numbers, and found {}", values.size(), numbers.size()));
    }
    std::ranges::transform(numbers, values.begin(), [](const JsonValue& item) {
        if (std::abs(item.number()) >= 3.4028235677e38) {
            item.fail("the number is too large");
        }
        return static_cast<float>(item.number());
    });
}

void JsonValue::refuse_misspelt_members() const {
    std::vector<std::string_view> absent;
    std::ranges::copy_if(asked_, std::back_inserter(absent),
                         [this](const std::string& name) { return !value_->contains(name); });
    for (const JsonValue& given : members()) {
        if (std::ranges::count(asked_, given.key_) > 0) {
            continue;
        }
        if (const std::string advice = detail::suggest(given.key_, absent); !advice.empty()) {
            given.fail("there is no such member" + advice);
        }
    }
}

void JsonValue::expect(bool is_met, std::string_view wanted) const {
    if (!is_met) {
        fail(fmt::format("expected {}, and found {}", wanted,
                         value_ ? fmt::format("a JSON {}", value_->type_name()) : "nothing"));
    }
}

void JsonValue::fail(std::string_view message) const {
    throw MemberError(fmt::format("{}{}{}", path_, path_.empty() ? "" : ": ", message));
}

} // namespace burnish::serializers
