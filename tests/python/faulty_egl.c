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
int fake_gpus =
    0; // So many NVIDIA cards are listed first, in the reverse of CUDA's order. None of them opens.
int last_gpu_tried = -1; // By CUDA's number.

static char fake_devices[8];

static int cuda_number_of(const void* device) {
    for (int i = 0; i < fake_gpus; ++i) {
        if (device == &fake_devices[i]) {
            return fake_gpus - 1 - i;
        }
    }
    return -1;
}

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

static unsigned query_devices(int room, void** devices, int* count) {
    for (int i = 0; i < fake_gpus; ++i) {
        devices[i] = &fake_devices[i];
    }
    const unsigned succeeded = ((unsigned (*)(int, void**, int*))real("eglQueryDevicesEXT"))(
        room - fake_gpus, devices + fake_gpus, count);
    *count += fake_gpus;
    return succeeded;
}

static const char* query_device_string(void* device, int name) {
    const int extensions = 0x3055;
    if (cuda_number_of(device) >= 0) {
        return name == extensions ? "EGL_NV_device_cuda" : NULL;
    }
    return ((const char* (*)(void*, int))real("eglQueryDeviceStringEXT"))(device, name);
}

static unsigned query_device_attrib(void* device, int name, long* value) {
    *value = cuda_number_of(device);
    return *value >= 0 ||
           ((unsigned (*)(void*, int, long*))real("eglQueryDeviceAttribEXT"))(device, name, value);
}

static void* get_display(unsigned platform, void* device, const long* attributes) {
    if (cuda_number_of(device) >= 0) {
        last_gpu_tried = cuda_number_of(device);
        return NULL;
    }
    return ((void* (*)(unsigned, void*, const long*))real("eglGetPlatformDisplay"))(platform, device,
                                                                                    attributes);
}

Function eglGetProcAddress(const char* name) {
    if (strcmp(name, "eglQueryDevicesEXT") == 0) {
        return (Function)query_devices;
    }
    if (strcmp(name, "eglQueryDeviceStringEXT") == 0) {
        return (Function)query_device_string;
    }
    if (strcmp(name, "eglQueryDeviceAttribEXT") == 0) {
        return (Function)query_device_attrib;
    }
    if (strcmp(name, "eglGetPlatformDisplay") == 0) {
        return (Function)get_display;
    }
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
