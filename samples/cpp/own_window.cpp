// An application with its own window and OpenGL code. Its two triangles share the depth buffer with Burnish's
// ball: one is drawn before it, and one after. Given a picture's path, it saves one frame there and ends.
#include <burnish/burnish.hpp>

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include <iostream>

namespace {

constexpr const char* vertex_shader = R"(#version 450
layout(location = 0) uniform mat4 to_clip;
layout(location = 1) uniform float side;
out vec2 uv;
void main() {
    vec3 corner = vec3[](vec3(0.0, 0.0, 0.0), vec3(1.0, -0.5, 0.0), vec3(1.0, 0.5, 0.0))[gl_VertexID];
    uv = vec2(0.5 + 0.25 * side, 0.5);
    gl_Position = to_clip * vec4(corner * side, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 450
uniform sampler2D image;
in vec2 uv;
out vec4 color;
void main() { color = texture(image, uv); })";

void use_own_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] :
         {std::pair(GL_VERTEX_SHADER, vertex_shader), std::pair(GL_FRAGMENT_SHADER, fragment_shader)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
}

/// A green pixel and a blue one.
GLuint load_own_texture() {
    constexpr std::array<stbi_uc, 17> ppm{'P', '6', ' ', '2', ' ', '1', ' ', '2', '5',
                                          '5', ' ', 0,   255, 0,   0,   0,   255};
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load_from_memory(ppm.data(), ppm.size(), &width, &height, nullptr, 4);
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
    glTextureSubImage2D(texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_image_free(pixels);
    return texture;
}

void draw_triangle(GLuint texture, const glm::mat4& to_clip, float side) {
    glBindTextureUnit(0, texture); // Burnish leaves its own textures bound.
    glUniformMatrix4fv(0, 1, GL_FALSE, &to_clip[0].x);
    glUniform1f(1, side);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void save_window(burnish::Size size, const char* path) {
    burnish::Image picture(size, 4, burnish::PixelType::UINT8);
    for (int row = 0; row < size.height; ++row) {
        glReadPixels(0, size.height - 1 - row, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     picture.rows(row, 1).bytes().data());
    }
    burnish::save_image(picture, path);
}

void run(GLFWwindow* window, const char* picture_path) {
    const auto scene = burnish::Scene::create();
    scene->add(burnish::Node::create("ball", burnish::Mesh::sphere(0.5f, 64)))
        ->set_state(burnish::presets::pbr({0.8f, 0.05f, 0.03f, 1}));
    const auto camera = burnish::Camera::perspective(45.0f, 0.1f, 10.0f);
    auto renderer = burnish::Renderer::from_current_context(glfwGetProcAddress);

    use_own_program();
    const GLuint texture = load_own_texture();
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.2f, 0.2f, 0.2f, 1);
    for (int frame = 0; glfwWindowShouldClose(window) == 0; ++frame) {
        burnish::Size size;
        glfwGetFramebufferSize(window, &size.width, &size.height);
        camera->orbit(glm::vec3(0), 0.5f * static_cast<float>(frame), 0, 2.5f);
        const glm::mat4 to_clip = camera->projection_matrix(size) * glm::inverse(camera->get_world_matrix());

        glViewport(0, 0, size.width, size.height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_triangle(texture, to_clip, -1);
        renderer.draw(*scene, *camera, {.viewport = {0, 0, size.width, size.height}, .clear = false});
        draw_triangle(texture, to_clip, 1);
        if (picture_path) {
            save_window(size, picture_path);
            return;
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

} // namespace

int main(int count, char** arguments) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(480, 360, "Own window", nullptr, nullptr);
    if (!window) {
        std::cerr << "there is no window with OpenGL 4.5\n";
        return 1;
    }
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    try {
        run(window, count > 1 ? arguments[1] : nullptr);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    glfwTerminate();
}
