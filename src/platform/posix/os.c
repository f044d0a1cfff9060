#include "src/platform/os.h"

#include "src/base/text.h"
#include "src/platform/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

int os_open_unnamed(const char *folder) {
    int descriptor = -1;
#ifdef O_TMPFILE
    descriptor = os_open(folder, O_TMPFILE | O_RDWR);
    if (descriptor >= 0)
        return descriptor;
#endif
    SCOPED(char) *name = string_printf("%s/.marengo-XXXXXX", folder);
    if ((descriptor = mkstemp(name)) >= 0) {
        unlink(name);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    return descriptor;
}

int os_duplicate(int descriptor) {
    return dup(descriptor);
}

int os_link_unnamed(int descriptor, const char *path) {
    char source[32];
    snprintf(source, sizeof source, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? 0 : errno;
}

void os_copy_permissions(int descriptor, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777); /* not every file system has modes */
}

int os_rename(const char *from, const char *to) {
    if (rename(from, to) != 0)
        return errno;
    /* Some file systems cannot sync a folder, and the file is in place either way. */
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(file_base_name(to) - to), to);
    int descriptor = os_open(folder, O_RDONLY | O_DIRECTORY);
    if (descriptor >= 0) {
        os_sync(descriptor);
        close(descriptor);
    }
    return 0;
}

/* A file system without locks is no reason to refuse work. */
bool os_try_lock(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

int os_without_signals(int (*work)(void *context), void *context) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int result = work(context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}
