#include "gpu/programs.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <string>

namespace burnish {
namespace {

std::string log_of(PFNGLGETSHADERINFOLOGPROC read, const GlObject& object) {
    std::string log(8192, '\0');
    GLsizei length = 0;
    read(object.name(), static_cast<GLsizei>(log.size()), &length, log.data());
    return log.substr(0, length);
}

GlObject compile(Gl& gl, GLenum stage, const std::string& source) {
    GlObject shader(gl, gl.CreateShader(stage),
                    [](const Gl& owner, GLuint name) { owner.DeleteShader(name); });
    const char* text = source.c_str();
    gl.ShaderSource(shader.name(), 1, &text, nullptr);
    gl.CompileShader(shader.name());
    return shader;
}

/// A stage without text is left out.
GlObject link(Gl& gl, std::initializer_list<std::pair<GLenum, const std::string*>> stages,
              const detail::EffectStack& effects) {
    GlObject program(gl, gl.CreateProgram(), [](const Gl& owner, GLuint name) { owner.DeleteProgram(name); });
    std::vector<std::pair<GlObject, const std::string*>> shaders;
    for (const auto& [stage, text] : stages) {
        if (!text->empty()) {
            gl.AttachShader(program.name(),
                            shaders.emplace_back(compile(gl, stage, *text), text).first.name());
        }
    }
    gl.LinkProgram(program.name());
    GLint succeeded = GL_FALSE;
    gl.GetProgramiv(program.name(), GL_LINK_STATUS, &succeeded);
    if (succeeded == GL_TRUE) {
        ++gl.stats.programs_compiled;
        return program;
    }
    for (const auto& [shader, text] : shaders) {
        gl.GetShaderiv(shader.name(), GL_COMPILE_STATUS, &succeeded);
        if (succeeded == GL_FALSE) {
            throw ShaderError("a shader does not compile:\n" +
                              detail::explain_log(log_of(gl.GetShaderInfoLog, shader), *text, effects));
        }
    }
    throw ShaderError(
        fmt::format("a shader does not link. If its surface has very many maps, note that this device "
                    "allows {} samplers and {} varying numbers:\n{}",
                    gl.integer(GL_MAX_TEXTURE_IMAGE_UNITS), gl.integer(GL_MAX_VERTEX_OUTPUT_COMPONENTS),
                    log_of(gl.GetProgramInfoLog, program)));
}

} // namespace

GlObject make_program(Gl& gl, const ShaderSource& source, const detail::EffectStack& effects) {
    return link(gl,
                {{GL_VERTEX_SHADER, &source.vertex},
                 {GL_TESS_CONTROL_SHADER, &source.control},
                 {GL_TESS_EVALUATION_SHADER, &source.evaluation},
                 {GL_GEOMETRY_SHADER, &source.geometry},
                 {GL_FRAGMENT_SHADER, &source.fragment}},
                effects);
}

Program Programs::program_for(const ShaderSource& source, const detail::EffectStack& effects) {
    const detail::Digest digest = detail::digest_of(source.vertex + source.control + source.evaluation +
                                                    source.geometry + source.fragment);
    auto found = programs_.find(digest);
    if (found == programs_.end()) {
        found =
            programs_.emplace(digest, std::make_shared<GlObject>(make_program(gl_, source, effects))).first;
    }
    return found->second;
}

Program Programs::program_for(const std::string& compute_source, const detail::EffectStack& effects) {
    const detail::Digest digest = detail::digest_of(compute_source);
    auto found = programs_.find(digest);
    if (found == programs_.end()) {
        found = programs_
                    .emplace(digest, std::make_shared<GlObject>(
                                         link(gl_, {{GL_COMPUTE_SHADER, &compute_source}}, effects)))
                    .first;
    }
    return found->second;
}

template <class MakeSource>
Program Programs::first_that_compiles(SurfaceKey surface, detail::EffectStack effects,
                                      MakeSource make_source) {
    surface.vertex.first_uvs = false; // It differs between the passes of one surface.
    try {
        if (!broken_.contains(surface)) {
            return program_for(make_source(effects), effects);
        }
    } catch (const ShaderError& error) {
        if (effects.empty() || options_.on_shader_error == OnShaderError::RAISE) {
            throw;
        }
        broken_.insert(surface);
        if (reported_.insert(surface.effects.digest).second && options_.on_warning) {
            options_.on_warning(error.what());
        }
    }
    std::ranges::transform(effects, effects.begin(), &detail::EffectCode::without_hooks);
    return program_for(make_source(effects), effects);
}

Program Programs::get(const ShaderKey& key, const detail::EffectStack& effects) {
    Program program = surfaces_[key].lock();
    if (!program) {
        surfaces_[key] = program =
            first_that_compiles(key.surface, effects, [&](const detail::EffectStack& used) {
                return PbrShaderGenerator::make_source(key, used);
            });
    }
    return program;
}

Program Programs::get(const detail::HitKey& key, const detail::EffectStack& effects) {
    Program program = hits_[key].lock();
    if (!program) {
        hits_[key] = program =
            first_that_compiles(key.surface, effects, [&](const detail::EffectStack& used) {
                return detail::make_hit_source(key, used);
            });
    }
    return program;
}

Program Programs::get(const detail::FragmentKey& key, const detail::EffectStack& effects) {
    return first_that_compiles(key.shader.surface, effects, [&](const detail::EffectStack& used) {
        return detail::make_fragment_source(key, used);
    });
}

Program Programs::get_capture(const SurfaceKey& key, const detail::EffectStack& effects) {
    return first_that_compiles(key, effects, [&](const detail::EffectStack& used) {
        return detail::make_capture_source(key, used);
    });
}

GLuint Programs::get(const detail::ScreenKey& key) {
    Program& program = screens_[key];
    if (!program) {
        program = key.compute ? program_for(detail::make_compute_source(key), {})
                              : program_for(detail::make_screen_source(key), {});
    }
    return program->name();
}

GLuint Programs::get(const detail::KernelKey& key) {
    Program& program = kernels_[key];
    if (!program) {
        program = program_for(detail::make_kernel_source(key), {});
    }
    return program->name();
}

void Programs::trim() {
    constexpr std::size_t max_unused = 256;
    if (programs_.size() <= held_at_last_trim_ + max_unused) {
        return;
    }
    std::erase_if(programs_, [](const auto& entry) { return entry.second.use_count() == 1; });
    std::erase_if(surfaces_, [](const auto& entry) { return entry.second.expired(); });
    std::erase_if(hits_, [](const auto& entry) { return entry.second.expired(); });
    held_at_last_trim_ = programs_.size();
}

} // namespace burnish
