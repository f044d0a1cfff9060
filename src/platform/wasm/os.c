#include "src/platform/os.h"

#include "src/base/text.h"
#include "src/platform/system.h"
#include "src/platform/wasm/host.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int code_of(int result) {
    return result == 0 ? 0 : errno;
}

int os_open(const char *path, int flags) {
    return open(path, flags, 0666);
}

int os_open_unnamed(const char *folder) {
    uint64_t unique = 0;
    if (!system_random(&unique, sizeof unique, &(Error){{0}}))
        return -1;
    char *name = string_printf("%s/.marengo-%016" PRIx64, folder, unique);
    int descriptor = os_open(name, O_RDWR | O_CREAT | O_EXCL);
    if (descriptor >= 0)
        unlink(name);
    free(name);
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

int os_sync(int descriptor) {
    return code_of(fsync(descriptor));
}

int os_truncate(int descriptor, int64_t size) {
    return code_of(ftruncate(descriptor, size));
}

int os_rename(const char *from, const char *to) {
    host_copy_permissions(from, to);
    return code_of(rename(from, to));
}

int os_make_folder(const char *path) {
    return code_of(mkdir(path, S_IRWXU));
}

bool os_is_same_file(const char *path, const char *other) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The site's games, which alone need the lock, change within a transaction of its database. */
bool os_try_lock(int descriptor) {
    (void)descriptor;
    return true;
}

int os_without_signals(int (*work)(void *context), void *context) {
    return work(context);
}
