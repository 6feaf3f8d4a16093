// Unloading Mesa loses its globals, which LeakSanitizer would report, and ThreadSanitizer stops when a
// library that it ignores is unloaded.
extern "C" [[gnu::visibility("default")]] int dlclose(void*) noexcept { return 0; }
