#include "effects/splice.hpp"

#include "effects/glsl_text.hpp"

#include <burnish/shading/detail/uniforms.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>
#include <sstream>
#include <utility>

namespace burnish {
namespace {

using detail::EffectCode;
using detail::Hook;
using detail::ParamType;

/// Each hook's text follows such a line, which is how a line of a log finds its hook.
constexpr std::string_view marker = "// Burnish: effect ";

struct Signature {
    std::string_view parameters;
    std::string_view arguments;
};
constexpr std::array<Signature, 5> signatures{
    {{"inout WorldVertex v", "v"},
     {"Surface s", "s"},
     {"inout Surface s", "s"},
     {"Surface s, Brdf brdf, inout Incident l, inout vec3 response", "s, brdf, l, response"},
     {"Surface s, inout vec4 color", "s, color"}}};

int rows_of(ParamType type) {
    if (type == ParamType::TEXTURE) {
        return 0;
    }
    return type == ParamType::MAT4 ? 4 : 1;
}

/// The helpers that `texts` use, directly or through each other.
glsl::Names reached_from(const std::vector<glsl::Declaration>& helpers, glsl::Tokens pending) {
    std::multimap<std::string_view, const glsl::Declaration*> unreached;
    for (const glsl::Declaration& helper : helpers) {
        for (const std::string_view name : helper.names) {
            unreached.emplace(name, &helper);
        }
    }
    glsl::Names reached;
    while (!pending.empty()) {
        const auto found = unreached.find(pending.back());
        if (found == unreached.end()) {
            pending.pop_back();
            continue;
        }
        reached.insert(found->first);
        pending.insert(pending.end(), found->second->tokens.begin(), found->second->tokens.end());
        unreached.erase(found);
    }
    return reached;
}

class EffectWriter {
public:
    EffectWriter(const EffectCode& code, std::size_t number) : code_(code), number_(number) {
        for (const Hook hook : {Hook::FUNCTIONS, Hook::VERTEX_SHADER, Hook::FRAGMENT_SHADER}) {
            for (const glsl::Declaration& declaration : glsl::declarations_of(code.text(hook))) {
                own_names_.insert(declaration.names.begin(), declaration.names.end());
            }
        }
    }

    /// `stage` is left at the next effect's first row and sampler.
    std::string write(Splice& stage) {
        std::string text;
        for (std::size_t i = 0; i < code_.params.size(); ++i) {
            text += declare(code_.params[i].type, param_name(i), stage);
            if (code_.params[i].type == ParamType::TEXTURE && stage.first_sampler > detail::max_samplers) {
                packed_.insert(code_.params[i].name);
            }
        }
        const bool is_vertex = stage.hooks.front() == Hook::VERTEX;
        text += section(Hook::FUNCTIONS, helpers_for(stage.hooks));
        const Hook whole = is_vertex ? Hook::VERTEX_SHADER : Hook::FRAGMENT_SHADER;
        text += section(whole, code_.text(whole));
        for (const Hook hook : stage.hooks) {
            if (code_.has(hook)) {
                text +=
                    fmt::format("void {}({}) {{\n{}}}\n", hook_name(hook),
                                signatures.at(index_of(hook)).parameters, section(hook, code_.text(hook)));
            }
        }
        return text;
    }

    std::string call(Hook hook) const {
        return code_.has(hook)
                   ? fmt::format(" {}({});", hook_name(hook), signatures.at(index_of(hook)).arguments)
                   : "";
    }

private:
    std::string hook_name(Hook hook) const { return fmt::format("hook{}_{}", number_, to_string(hook)); }
    std::string param_name(std::size_t param) const {
        return fmt::format("effect{}_param{}", number_, param);
    }

    static std::string declare(ParamType type, const std::string& name, Splice& stage) {
        if (type != ParamType::TEXTURE) {
            const int row = std::exchange(stage.first_row, stage.first_row + rows_of(type));
            return fmt::format("#define {} {}_param({})\n", name, to_string(type), row);
        }
        const int sampler = stage.first_sampler++;
        return sampler < detail::max_samplers
                   ? fmt::format("layout(binding = FIRST_MAP_UNIT + {}) uniform sampler2D {};\n", sampler,
                                 name)
                   : fmt::format("#define {} PackedMap({})\n", name, sampler - detail::max_samplers);
    }

    /// A stage gets only the helpers that it uses, since those of another may name what it lacks. Those that
    /// nothing uses go with the last hook, so that their faults are still reported.
    std::string helpers_for(const std::vector<Hook>& hooks) const {
        const std::vector<glsl::Declaration> helpers = glsl::declarations_of(code_.text(Hook::FUNCTIONS));
        const auto tokens_of = [&](const std::vector<Hook>& users) {
            glsl::Tokens tokens;
            for (const Hook hook : users) {
                std::ranges::copy(glsl::tokenize(code_.text(hook)), std::back_inserter(tokens));
            }
            return tokens;
        };
        glsl::Tokens roots = tokens_of(hooks);
        if (hooks.back() == Hook::FINISH) {
            const glsl::Names used = reached_from(
                helpers, tokens_of({Hook::VERTEX, Hook::CLIP, Hook::SURFACE, Hook::LIGHT, Hook::FINISH}));
            std::ranges::set_difference(own_names_, used, std::back_inserter(roots));
        }
        const glsl::Names kept = reached_from(helpers, roots);
        glsl::Editor editor(code_.text(Hook::FUNCTIONS));
        for (const glsl::Declaration& helper : helpers) {
            if (!helper.is_directive() && !helper.names.empty() &&
                std::ranges::none_of(helper.names,
                                     [&](std::string_view name) { return kept.contains(name); })) {
                editor.replace(glsl::text_between(helper.tokens.front(), helper.tokens.back()), "");
            }
        }
        return editor.finish();
    }

    std::string section(Hook hook, std::string_view text) const {
        return text.empty() ? ""
                            : fmt::format("{}{} {}\n{}\n", marker, number_, to_string(hook), prefixed(text));
    }

    /// GLSL has no namespaces. A member keeps its name, where it is declared and where it is used.
    std::string prefixed(std::string_view text) const {
        glsl::Editor editor(text);
        glsl::Tokens tokens = glsl::tokenize(text);
        tokens.insert(tokens.end(), 4, "");
        bool in_struct = false;
        for (std::size_t i = 0; i + 4 < tokens.size(); ++i) {
            in_struct = tokens[i] == "struct" || (in_struct && tokens[i] != "}");
            const bool is_member =
                (i > 0 && tokens[i - 1] == ".") ||
                (in_struct && (tokens[i + 1] == ";" || tokens[i + 1] == "," || tokens[i + 1] == "["));
            if (!is_member && tokens[i] == "params" && tokens[i + 1] == "." &&
                glsl::is_identifier(tokens[i + 2])) {
                const auto param = std::ranges::find(code_.params, tokens[i + 2], &EffectCode::Slot::name);
                editor.replace(glsl::text_between(tokens[i], tokens[i + 2]),
                               param == code_.params.end() ? fmt::format("params_has_no_{}", tokens[i + 2])
                                                           : param_name(param - code_.params.begin()));
                i += 2;
            } else if (tokens[i].starts_with("tex") && tokens[i + 2] == "params" &&
                       packed_.contains(tokens[i + 4])) {
                editor.replace(tokens[i], fmt::format("packed_{}", tokens[i]));
            } else if (!is_member && own_names_.contains(tokens[i])) {
                editor.replace(tokens[i], fmt::format("effect{}x{}", number_, tokens[i]));
            }
        }
        return editor.finish();
    }

    const EffectCode& code_;
    std::size_t number_;
    glsl::Names own_names_;
    glsl::Names packed_; ///< The textures for which no sampler was left.
};

std::vector<std::string> lines_of(std::string_view text) {
    std::istringstream stream{std::string(text)};
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

/// `line` counts from 0. One past a hook's end, as a missing semicolon gives, counts as its last.
std::string explain(const std::string& message, std::size_t line, const std::vector<std::string>& source,
                    const detail::EffectStack& effects) {
    for (std::size_t above = std::min(line, source.size()); above-- > 0;) {
        std::size_t number = 0;
        std::string hook;
        if (source[above].starts_with(marker) &&
            std::istringstream(source[above].substr(marker.size())) >> number >> hook &&
            number < effects.size()) {
            const std::vector<std::string> text = lines_of(effects[number]->text(from_string<Hook>(hook)));
            const std::size_t within = std::min(line - above, text.size());
            return fmt::format("effect '{}', hook '{}', line {}: {}\n    {}", effects[number]->name, hook,
                               within, std::regex_replace(message, std::regex("effect\\d+x"), ""),
                               within > 0 ? text[within - 1] : "");
        }
    }
    return fmt::format("line {}: {}", line + 1, message);
}

} // namespace

std::string splice(const detail::EffectStack& effects, const Splice& stage) {
    Splice next = stage;
    std::string text;
    std::vector<EffectWriter> writers;
    for (const auto& effect : effects) {
        text += writers.emplace_back(*effect, writers.size()).write(next);
    }
    for (const Hook hook : stage.hooks) {
        text +=
            fmt::format("void {}_hooks({}) {{", to_string(hook), signatures.at(index_of(hook)).parameters);
        for (const EffectWriter& writer : writers) {
            text += writer.call(hook);
        }
        text += " }\n";
    }
    return text;
}

int row_count(const detail::EffectStack& effects) {
    int rows = 0;
    for (const auto& effect : effects) {
        for (const EffectCode::Slot& param : effect->params) {
            rows += rows_of(param.type);
        }
    }
    return rows;
}

int texture_count(const detail::EffectStack& effects) {
    std::ptrdiff_t count = 0;
    for (const auto& effect : effects) {
        count += std::ranges::count(effect->params, ParamType::TEXTURE, &EffectCode::Slot::type);
    }
    return static_cast<int>(count);
}

std::string detail::explain_log(std::string_view log, std::string_view source, const EffectStack& effects) {
    // Mesa writes "0:12(3): ", NVIDIA "0(12) : ", and AMD "ERROR: 0:12: ".
    const std::regex place(R"(^(?:\w+: )?\d+[:(](\d{1,9})\)?(?:\(\d+\))? ?: )");
    const std::vector<std::string> source_lines = lines_of(source);
    std::string explained;
    std::vector<std::string> errors = lines_of(log);
    std::erase_if(errors,
                  [](const std::string& line) { return line.find(": warning") != std::string::npos; });
    errors.resize(std::min<std::size_t>(errors.size(), 4)); // The rest mostly follow from these.
    for (const std::string& line : errors) {
        std::smatch match;
        explained += std::regex_search(line, match, place)
                         ? explain(match.suffix(), std::stoul(match[1]) - 1, source_lines, effects)
                         : line;
        explained += '\n';
    }
    return explained;
}

} // namespace burnish
