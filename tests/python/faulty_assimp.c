// Stands in for assimp, and crashes or hangs the process that loads it. Before it hangs, it writes its
// process id to the file that HANG_IN names.
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

__attribute__((constructor)) static void fail(void) {
    const char* path = getenv("HANG_IN");
    if (!path) {
        prctl(PR_SET_DUMPABLE, 0);
        abort();
    }
    FILE* file = fopen(path, "w");
    fprintf(file, "%d\n", getpid());
    fclose(file);
    for (;;) {
        pause();
    }
}
