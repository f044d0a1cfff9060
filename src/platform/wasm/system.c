/* What the module uses of system.h, signals.h and os.h, where WASI is not POSIX. */
#include "src/platform/system.h"

#include "src/base/text.h"
#include "src/platform/os.h"
#include "src/platform/signals.h"
#include "src/platform/wasm/host.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* WASI has no signals. */
void system_init(void) {
}
void signal_ignore_broken_pipe(void) {
}

bool system_random(void *bytes, size_t size, Error *error) {
    return getentropy(bytes, size) == 0 || error_set_system(error, "random numbers", errno);
}

int os_open_unnamed(const char *folder) {
    uint64_t unique = 0;
    if (!system_random(&unique, sizeof unique, &(Error){{0}}))
        return -1;
    SCOPED(char) *name = string_printf("%s/.marengo-%016" PRIx64, folder, unique);
    int descriptor = os_open(name, O_RDWR | O_CREAT | O_EXCL);
    if (descriptor >= 0)
        unlink(name);
    return descriptor;
}

int os_duplicate(int descriptor) {
    (void)descriptor;
    errno = ENOSYS;
    return -1;
}

int os_link_unnamed(int descriptor, const char *path) {
    (void)descriptor, (void)path;
    return ENOSYS;
}

/* The host knows files only by name, so os_rename sees to it. */
void os_copy_permissions(int descriptor, const char *path) {
    (void)descriptor, (void)path;
}

int os_rename(const char *from, const char *to) {
    host_copy_permissions(from, to);
    return rename(from, to) == 0 ? 0 : errno;
}

/* The site's games, which alone need the lock, change within a transaction of its database. */
bool os_try_lock(int descriptor) {
    (void)descriptor;
    return true;
}

int os_without_signals(int (*work)(void *context), void *context) {
    return work(context);
}
