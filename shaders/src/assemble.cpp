#include <burnish/shaders/assemble.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <vector>

namespace burnish::shaders {
namespace {

constexpr std::array files{
#include "glsl_files.inc"
};

/// Removes the text up to `separator`, and returns it.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

class Assembler {
public:
    explicit Assembler(const Defines& defines) : defines_(defines) {}

    std::string run(std::string_view name) {
        include(name);
        while (!pending_.empty()) {
            if (pending_.back().empty()) {
                pending_.pop_back();
            } else {
                read(take_until(pending_.back(), '\n'));
            }
        }
        return std::move(output_);
    }

private:
    void include(std::string_view name) {
        const auto* file = std::ranges::find(files, name, &File::name);
        if (file == files.end()) {
            throw std::invalid_argument(fmt::format("there is no shader file '{}'", name));
        }
        if (included_.insert(file->name).second || name.ends_with(".inc")) {
            pending_.push_back(file->text);
        }
    }

    void read(std::string_view line) {
        std::string_view argument = line;
        const std::string_view directive = take_until(argument, ' ');
        if (directive == "#ifdef" || directive == "#ifndef") {
            conditions_.push_back(defines_.contains(argument) == (directive == "#ifdef"));
        } else if (directive == "#else") {
            conditions_.back().flip();
        } else if (directive == "#endif") {
            conditions_.pop_back();
        } else if (std::ranges::count(conditions_, false) > 0) {
            return;
        } else if (directive == "#include") {
            include(argument.substr(1, argument.size() - 2));
        } else {
            output_.append(line).push_back('\n');
        }
    }

    const Defines& defines_;
    std::vector<std::string_view> pending_; ///< The unread rest of each open file.
    std::vector<bool> conditions_;
    std::set<std::string_view> included_;
    std::string output_;
};

} // namespace

std::span<const File> all_files() { return files; }

std::string assemble(std::string_view file, const Defines& defines) {
    std::string source = "#version 450 core\n";
    for (const auto& [name, body] : defines) {
        source += fmt::format("#define {}{}{}\n", name, body.empty() ? "" : " ", body);
    }
    return source + "\n" + Assembler(defines).run(file);
}

} // namespace burnish::shaders
