#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/errors.hpp>

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace burnish::serializers {

using Json = nlohmann::json;

/// A fault whose message begins with the path of its member.
class MemberError : public LoadError {
public:
    using LoadError::LoadError;
};

/// A value in a material file, with its path, such as `materials[0].factors.roughness`, for messages. It may
/// be absent, and `null` counts as absent. Reading one that is absent or of another type throws
/// `MemberError`.
class JsonValue {
public:
    explicit JsonValue(const Json& root) : value_(&root) {}

    explicit operator bool() const { return value_ != nullptr; }
    bool is_text() const { return value_ && value_->is_string(); }
    /// Its name in the object that holds it.
    const std::string& key() const { return key_; }

    JsonValue operator[](std::string_view key) const;
    /// An array's items and an object's members. Both are empty if the value is absent.
    std::vector<JsonValue> items() const;
    std::vector<JsonValue> members() const;

    const std::string& text() const;
    std::string text_or_empty() const { return value_ ? text() : ""; }
    bool boolean() const;
    bool boolean_or(bool otherwise) const { return value_ ? boolean() : otherwise; }
    /// 4.0 counts as 4.
    int whole() const;
    int whole_or(int otherwise) const { return value_ ? whole() : otherwise; }
    /// An array that fills `values`. One number may also stand alone.
    void read_floats(std::span<float> values) const;

    template <NamedEnum E> E choice() const {
        return blame([this] { return from_string<E>(text()); });
    }
    template <NamedEnum E> E key_as() const {
        return blame([this] { return from_string<E>(key_); });
    }
    template <NamedEnum E> E choice_or(E otherwise) const { return value_ ? choice<E>() : otherwise; }

    /// Returns `function()`, and puts this value's path before the message of any fault that has none yet.
    template <class Function> std::invoke_result_t<Function> blame(Function function) const {
        try {
            return function();
        } catch (const MemberError&) {
            throw;
        } catch (const LoadError& error) {
            fail(error.what());
        } catch (const std::logic_error& error) {
            fail(error.what());
        }
    }

    /// Returns `read(*this, arguments...)` as `blame` does, and then refuses misspelt members.
    template <class Read, class... Arguments> auto read_object(Read read, Arguments&&... arguments) const {
        expect(value_ && value_->is_object(), "an object");
        auto result = blame([&] { return read(*this, std::forward<Arguments>(arguments)...); });
        refuse_misspelt_members();
        return result;
    }

    /// Throws for a member that was never asked for, and is near in name to one that was and is absent. Other
    /// unknown members, such as a comment, are ignored.
    void refuse_misspelt_members() const;
    void expect(bool is_met, std::string_view wanted) const;
    [[noreturn]] void fail(std::string_view message) const;

private:
    JsonValue(const Json* value, std::string path, std::string key);

    JsonValue member(std::string_view key) const;
    double number() const;

    const Json* value_;
    std::string path_;
    std::string key_;
    mutable std::vector<std::string> asked_; ///< The keys that `operator[]` has been given.
};

} // namespace burnish::serializers
