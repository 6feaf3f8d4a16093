// The format of shaders/effects/, which docs/effects.md describes.
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/texture_tools.hpp>
#include <burnish/shaders/assemble.hpp>
#include <burnish/shading/detail/effect_code.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace burnish {
namespace {

std::istringstream words_of(const std::string& text) {
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    return words;
}

/// `TYPE NAME = NUMBERS // what it means`
Param read_param(std::istream& words, std::string comment) {
    std::string type;
    std::string equals;
    std::string value;
    Param param{.name = {}, .value = {}, .doc = std::move(comment)};
    std::getline(words >> type >> param.name >> equals >> std::ws, value);
    detail::require(equals == "=", "a parameter is written as #param TYPE NAME = NUMBERS");
    if (type == "texture" && value.starts_with("detail_field")) {
        param.value = detail_field();
        return param;
    }
    std::istringstream digits = words_of(value);
    const std::vector<double> numbers(std::istream_iterator<double>(digits), {});
    param.holds_color = type == "color_texture";
    param.value = detail::make_param_value(
        from_string<detail::ParamType>(param.holds_color ? "texture" : type), numbers);
    return param;
}

/// Returns where the next lines of GLSL go.
std::string* read_line(const std::string& line, EffectSource& source, std::string* hook) {
    const std::size_t slashes = std::min(line.find("//"), line.size());
    const std::string comment = line.substr(std::min(line.find_first_not_of("/ ", slashes), line.size()));
    std::istringstream words = words_of(line.substr(0, slashes));
    std::string directive;
    std::string argument;
    words >> directive;
    if (directive == "#hook") {
        words >> argument;
        return &(source.*detail::hook_texts.at(index_of(from_string<detail::Hook>(argument))));
    }
    if (directive == "#param") {
        source.params.push_back(read_param(words, comment));
    } else if (directive == "#margin") {
        words >> argument;
        source.margin = argument;
        if (float metres = 0; words_of(argument) >> metres) {
            source.margin = metres;
        }
    } else if (hook) {
        hook->append(line).push_back('\n');
    } else {
        detail::require(directive.empty(), "GLSL must follow a #hook line");
        source.doc += source.doc.empty() || comment.empty() ? comment : " " + comment;
    }
    return hook;
}

} // namespace

EffectSource EffectSource::parse(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::istringstream lines(
        std::string(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)));
    EffectSource source;
    std::string* hook = nullptr;
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        try {
            std::erase(line, '\r');
            hook = read_line(line, source, hook);
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format("line {}: {}", number, error.what()));
        }
    }
    return source;
}

std::vector<std::string> effects::names() {
    std::vector<std::string> found;
    for (const shaders::File& file : shaders::all_files()) {
        if (file.name.starts_with("effects/")) {
            found.push_back(std::filesystem::path(file.name).stem());
        }
    }
    return found;
}

EffectSource effects::source_of(std::string_view name) {
    const std::span<const shaders::File> files = shaders::all_files();
    const auto found = std::ranges::find(files, fmt::format("effects/{}.glsl", name), &shaders::File::name);
    if (found == files.end()) {
        throw NotFoundError(
            fmt::format("there is no effect '{}' among [{}]", name, fmt::join(names(), ", ")));
    }
    return EffectSource::parse(found->text);
}

std::shared_ptr<Effect> effects::create(std::string_view name) {
    return Effect::create(std::string(name), source_of(name));
}

} // namespace burnish
