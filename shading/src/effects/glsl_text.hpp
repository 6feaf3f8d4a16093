/// Just enough reading of GLSL to rename what a text declares. Every edit keeps each line where it was.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace burnish::glsl {

/// Words, numbers and single signs, as views of the text. Comments are left out.
using Tokens = std::vector<std::string_view>;
using Names = std::set<std::string_view>;

Tokens tokenize(std::string_view text);
bool is_identifier(std::string_view token);

/// A function, a type, some variables or a directive, outside any function.
struct Declaration {
    Tokens tokens;
    Tokens names; ///< Those that it introduces.

    bool is_directive() const { return tokens.front() == "#"; }
};
std::vector<Declaration> declarations_of(std::string_view text);

/// From the start of one token to the end of another.
std::string_view text_between(std::string_view first, std::string_view last);

/// Replaces parts of a text, which are given as views of it, in order.
class Editor {
public:
    explicit Editor(std::string_view text) : rest_(text) {}

    /// The part's line breaks follow its replacement.
    void replace(std::string_view part, std::string_view replacement);
    std::string finish() { return std::move(done_.append(rest_)); }

private:
    std::string_view rest_;
    std::string done_;
};

} // namespace burnish::glsl
