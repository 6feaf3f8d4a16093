#pragma once
/// Lines and words of the text formats.

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace burnish::gltf {

inline constexpr std::string_view white_space = " \t\r\n";

inline std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

/// Removes the first line from `text`, and returns it trimmed. A CRLF gives an empty line too.
inline std::string_view take_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trim(line);
}

/// As `take_line`, past empty lines and those that start with #. Empty at the end of the text.
inline std::string_view take_statement(std::string_view& text) {
    while (!text.empty()) {
        if (const std::string_view line = take_line(text); !line.empty() && !line.starts_with('#')) {
            return line;
        }
    }
    return {};
}

inline std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(white_space));
    text = trim(text.substr(word.size()));
    return word;
}

/// Leaves `text` as it is unless its first word is a number.
template <class Number> std::optional<Number> take_number(std::string_view& text) {
    std::string_view rest = text;
    std::string word(take_word(rest));
    std::ranges::replace(word, ',', '.'); // Some exporters follow their locale.
    Number number{};
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), last, number);
    if (error != std::errc() || end != last) {
        return std::nullopt;
    }
    text = rest;
    return number;
}

} // namespace burnish::gltf
