// A whole shader becomes an effect, and so gains shadows, labels and instancing. Its uniforms, attributes and
// colour turn into plain variables, which two small hooks fill and read around a call of its `main`.
#include "effects/glsl_text.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/shading/detail/effect_code.hpp>
#include <burnish/shading/effect_attrib.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

using Table = std::map<std::string_view, std::string_view>;

// SHADER_VERTEX and the functions are in shaders/mesh/hooks.glsl.
Table attributes() {
    return {{"position", "inverse(object.matrix) * vec4(SHADER_VERTEX.position, 1.0)"},
            {"normal", "safe_normalize(SHADER_VERTEX.normal * mat3(object.matrix)), 0.0"},
            {"uv", "SHADER_VERTEX.uv, 0.0, 1.0"},
            {"color", "SHADER_VERTEX.vertex_color"}};
}

Table built_in_uniforms() {
    return {{"model_matrix", "object.matrix"},
            {"normal_matrix", "transpose(inverse(mat3(object.matrix)))"},
            {"view_projection_matrix", "world_to_clip()"},
            {"eye", "globals.eye"},
            {"time", "globals.time"}};
}

class Translator {
public:
    Translator(EffectSource& source, bool is_vertex) : source_(source), is_vertex_(is_vertex) {}

    void run(std::string_view text) {
        glsl::Editor editor(text);
        for (const glsl::Declaration& declaration : glsl::declarations_of(text)) {
            read(declaration, editor);
        }
        if (is_vertex_) {
            source_.vertex_shader = editor.finish();
            source_.vertex = inputs_ + "main();\nSHADER_VERTEX.position = clip_to_world(gl_Position);";
        } else {
            detail::require(!color_.empty(),
                            "the fragment shader needs an output, such as 'out vec4 color;'");
            source_.fragment_shader = editor.finish();
            source_.surface =
                fmt::format("{}main();\nSHADER_SURFACE.base_color = to_vec4({});", inputs_, color_);
        }
    }

private:
    void read(const glsl::Declaration& declaration, glsl::Editor& editor) {
        const glsl::Tokens& tokens = declaration.tokens;
        if (declaration.is_directive() && tokens.size() > 1 &&
            (tokens[1] == "version" || tokens[1] == "extension")) {
            editor.replace(glsl::text_between(tokens.front(), tokens.back()), "");
            return;
        }
        const auto first_name =
            std::ranges::find(tokens, declaration.names.empty() ? "" : declaration.names.front());
        const auto qualifier = std::find_if(tokens.begin(), first_name, [&](std::string_view token) {
            return token == "uniform" || token == (is_vertex_ ? "in" : "out");
        });
        if (first_name == tokens.end() || qualifier == first_name || declaration.is_directive()) {
            name_samplers(tokens, editor);
            return;
        }
        const std::string_view type = *(first_name - 1);
        detail::require(
            std::ranges::count(tokens, "[") + std::ranges::count(tokens, "{") == 0,
            fmt::format("'{}' is an array or a block, which a ShaderAttrib cannot set", *first_name));
        detail::require(std::ranges::count(tokens, "=") == std::count(tokens.begin(), qualifier, "="),
                        fmt::format("give '{}' its first value in `uniforms`", *first_name));
        for (const std::string_view name : declaration.names) {
            serve(*qualifier, type, name);
        }
        editor.replace(glsl::text_between(tokens.front(), type == "sampler2D" ? tokens.back() : *qualifier),
                       "");
    }

    void serve(std::string_view qualifier, std::string_view type, std::string_view name) {
        if (qualifier == "out") {
            detail::require(color_.empty(), "the fragment shader must have one output");
            color_ = name;
        } else if (qualifier == "in") {
            detail::require(
                attributes().contains(name),
                fmt::format("the vertex shader's input '{}' is not position, normal, uv or color", name));
            inputs_ += fmt::format("{} = {}(vec4({}));\n", name, type, attributes().at(name));
        } else if (built_in_uniforms().contains(name)) {
            inputs_ += fmt::format("{} = {};\n", name, built_in_uniforms().at(name));
        } else if (type == "sampler2D") {
            add_param(detail::ParamType::TEXTURE, name);
            samplers_.insert(name);
        } else {
            add_param(from_string<detail::ParamType>(type), name);
            inputs_ += fmt::format("{0} = params.{0};\n", name);
        }
    }

    void add_param(detail::ParamType type, std::string_view name) {
        if (std::ranges::count(source_.params, name, &Param::name) == 0) {
            const std::vector<double> numbers(detail::number_count(type),
                                              type == detail::ParamType::TEXTURE ? 1 : 0);
            source_.params.push_back({std::string(name), detail::make_param_value(type, numbers)});
        }
    }

    /// A sampler cannot be a plain variable.
    void name_samplers(const glsl::Tokens& tokens, glsl::Editor& editor) const {
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            if (samplers_.contains(tokens[i]) && tokens[i - 1] != ".") {
                editor.replace(tokens[i], fmt::format("params.{}", tokens[i]));
            }
        }
    }

    EffectSource& source_;
    bool is_vertex_;
    std::string inputs_;
    std::string_view color_;
    glsl::Names samplers_;
};

} // namespace

std::shared_ptr<const ShaderAttrib> ShaderAttrib::create(std::string vertex, std::string fragment,
                                                         const ParamValues& uniforms, float margin) {
    EffectSource source{.margin = margin};
    Translator(source, true).run(vertex);
    Translator(source, false).run(fragment);
    const std::shared_ptr<ShaderAttrib> attrib(new ShaderAttrib);
    attrib->vertex_ = std::move(vertex);
    attrib->fragment_ = std::move(fragment);
    attrib->effect_ = Effect::create("ShaderAttrib", std::move(source));
    for (const auto& [name, value] : uniforms) {
        attrib->effect_->set_param(name, value);
    }
    return attrib;
}

} // namespace burnish
