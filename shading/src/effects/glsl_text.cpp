#include "effects/glsl_text.hpp"

#include <algorithm>

namespace burnish::glsl {
namespace {

constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

bool is_one_of(std::string_view token, std::string_view signs) {
    return token.size() == 1 && signs.find(token) != std::string_view::npos;
}

int depth_change(std::string_view token) {
    return static_cast<int>(is_one_of(token, "([{")) - static_cast<int>(is_one_of(token, ")]}"));
}

std::size_t directive_length(std::span<const std::string_view> tokens) {
    std::size_t length = 1;
    for (; length < tokens.size(); ++length) {
        const std::string_view pair = text_between(tokens[length - 1], tokens[length]);
        if (tokens[length - 1] != "\\" && pair.find('\n') != std::string_view::npos) {
            break;
        }
    }
    return length;
}

/// It ends with a semicolon, or with a function's body.
std::size_t declaration_length(std::span<const std::string_view> tokens) {
    int depth = 0;
    bool is_function = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        is_function |= depth == 0 && i > 0 && tokens[i] == "{" && tokens[i - 1] == ")";
        depth += depth_change(tokens[i]);
        if (depth <= 0 && (tokens[i] == ";" || (is_function && tokens[i] == "}"))) {
            return i + 1;
        }
    }
    return tokens.size();
}

Tokens declared_names(const Tokens& tokens) {
    if (tokens.front() == "#") {
        return tokens.size() > 2 && tokens[1] == "define" ? Tokens{tokens[2]} : Tokens{};
    }
    Tokens names;
    int depth = depth_change(tokens.front());
    bool is_value = false;
    for (std::size_t i = 1; i + 1 < tokens.size(); depth += depth_change(tokens[i++])) {
        if (depth > 0) {
            continue;
        }
        is_value = tokens[i] == "=" || (is_value && tokens[i] != ",");
        if (!is_value && is_identifier(tokens[i]) && tokens[i] != "layout" &&
            is_one_of(tokens[i + 1], "(=;,[{")) {
            if (tokens[i - 1] == "]" && !names.empty()) {
                names.pop_back(); // In `const float[2] x`, that was the type.
            }
            names.push_back(tokens[i]);
        }
    }
    return names;
}

} // namespace

Tokens tokenize(std::string_view text) {
    Tokens tokens;
    while (!text.empty()) {
        std::size_t length = std::max<std::size_t>(text.find_first_not_of(word_letters), 1);
        if (text.starts_with("//")) {
            length = text.find('\n');
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size()) + 2;
        } else if (static_cast<unsigned char>(text.front()) > ' ') {
            tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(std::min(length, text.size()));
    }
    return tokens;
}

bool is_identifier(std::string_view token) {
    return !token.empty() && token.front() > '9' &&
           token.find_first_not_of(word_letters) == std::string_view::npos;
}

std::vector<Declaration> declarations_of(std::string_view text) {
    const Tokens all = tokenize(text);
    std::vector<Declaration> declarations;
    for (std::span<const std::string_view> rest = all; !rest.empty();) {
        const auto own = rest.first(rest.front() == "#" ? directive_length(rest) : declaration_length(rest));
        const Tokens tokens(own.begin(), own.end());
        declarations.push_back({tokens, declared_names(tokens)});
        rest = rest.subspan(own.size());
    }
    return declarations;
}

std::string_view text_between(std::string_view first, std::string_view last) {
    return {first.begin(), last.end()};
}

void Editor::replace(std::string_view part, std::string_view replacement) {
    done_.append(rest_.begin(), part.begin())
        .append(replacement)
        .append(std::ranges::count(part, '\n'), '\n');
    rest_ = {part.end(), rest_.end()};
}

} // namespace burnish::glsl
