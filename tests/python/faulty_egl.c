// Stands in for libEGL.so.1, and passes all on to the real one but for the faults that a test switches on.
#include <dlfcn.h>
#include <string.h>

typedef void (*Function)(void);

int has_old_driver = 0;
int error_code = 0;
int checks_until_error = -1;
int fails_in_wait = 0;
int textures_created = 0;
int max_table_rows = 0;

static Function real(const char* name) {
    return ((Function (*)(const char*))dlsym(dlopen(REAL_EGL, RTLD_NOW), "eglGetProcAddress"))(name);
}

static int get_error(void) {
    return checks_until_error-- == 0 ? error_code : ((int (*)(void))real("glGetError"))();
}

static unsigned wait_for_fence(void* fence, unsigned flags, unsigned long timeout) {
    if (fails_in_wait) {
        checks_until_error = 0;
    }
    return ((unsigned (*)(void*, unsigned, unsigned long))real("glClientWaitSync"))(fence, flags, timeout);
}

static void create_textures(unsigned target, int count, unsigned* names) {
    textures_created += count;
    ((void (*)(unsigned, int, unsigned*))real("glCreateTextures"))(target, count, names);
}

static void* create_context(void* display, void* config, void* shared, const int* attributes) {
    void* (*create)(void*, void*, void*, const int*) = (void*)real("eglCreateContext");
    return has_old_driver ? NULL : create(display, config, shared, attributes);
}

static void get_integer(unsigned name, int* value) {
    const unsigned max_texture_buffer_size = 0x8C2B;
    ((void (*)(unsigned, int*))real("glGetIntegerv"))(name, value);
    if (name == max_texture_buffer_size && max_table_rows > 0) {
        *value = max_table_rows;
    }
}

Function eglGetProcAddress(const char* name) {
    if (strcmp(name, "glGetIntegerv") == 0) {
        return (Function)get_integer;
    }
    if (strcmp(name, "glClientWaitSync") == 0) {
        return (Function)wait_for_fence;
    }
    if (strcmp(name, "glCreateTextures") == 0) {
        return (Function)create_textures;
    }
    if (strcmp(name, "glGetError") == 0) {
        return (Function)get_error;
    }
    return strcmp(name, "eglCreateContext") == 0 ? (Function)create_context : real(name);
}
