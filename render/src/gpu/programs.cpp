#include "gpu/programs.hpp"

#include <burnish/core/errors.hpp>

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

GlObject link(Gl& gl, const ShaderSource& source) {
    const GlObject vertex = compile(gl, GL_VERTEX_SHADER, source.vertex);
    const GlObject fragment = compile(gl, GL_FRAGMENT_SHADER, source.fragment);
    GlObject program(gl, gl.CreateProgram(), [](const Gl& owner, GLuint name) { owner.DeleteProgram(name); });
    gl.AttachShader(program.name(), vertex.name());
    gl.AttachShader(program.name(), fragment.name());
    gl.LinkProgram(program.name());

    GLint linked = GL_FALSE;
    gl.GetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw ShaderError("a shader does not compile:\n" + log_of(gl.GetShaderInfoLog, vertex) +
                          log_of(gl.GetShaderInfoLog, fragment) + log_of(gl.GetProgramInfoLog, program));
    }
    ++gl.stats.programs_compiled;
    return program;
}

} // namespace

GLuint Programs::get(const ShaderKey& key) {
    GlObject& program = surfaces_[key];
    if (!program) {
        program = link(gl_, PbrShaderGenerator::make_source(key));
    }
    return program.name();
}

GLuint Programs::get(const detail::ScreenKey& key) {
    GlObject& program = screens_[key];
    if (!program) {
        program = link(gl_, detail::make_screen_source(key));
    }
    return program.name();
}

} // namespace burnish
