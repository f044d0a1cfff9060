#include "src/platform/folder.h"

#include "src/base/text.h"
#include "src/platform/os.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __wasi__
#include <pwd.h>
#endif

#if defined __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#elif defined __FreeBSD__ || defined __NetBSD__ || defined __DragonFly__
#include <sys/sysctl.h>
#endif

enum { MAX_LINKS = 40 };

FileStatus file_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStatus){.kind = FILE_MISSING};
    FileKind kind = S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
    bool regular = S_ISREG(status.st_mode);
    uint64_t modified = (uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
    return (FileStatus){regular ? FILE_REGULAR : kind, status.st_size, (int64_t)modified,
                        regular && access(path, X_OK) == 0};
}

void file_set_modified(const char *path, int64_t modified) {
    struct timespec time = {(time_t)(modified / 1000000000), (long)(modified % 1000000000)};
    utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0);
}

int os_make_folder(const char *path) {
    return mkdir(path, S_IRWXU) == 0 ? 0 : errno;
}

bool os_is_same_file(const char *path, const char *other) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_is_absolute(const char *path) {
    return path[0] == '/';
}

static char *resolve(const char *path, int links_left) {
    const char *name = file_base_name(path);
    SCOPED(char) *given = string_printf("%.*s.", (int)(name - path), path);
    SCOPED(char) *folder = realpath(given, NULL);
    if (!folder)
        return NULL;
    char target[PATH_MAX] = "";
    if (readlink(path, target, sizeof target - 1) <= 0)
        return string_printf("%s/%s", folder, name);
    SCOPED(char) *next = file_is_absolute(target) ? span_copy(span_of(target))
                                                  : string_printf("%s/%s", folder, target);
    errno = ELOOP;
    return links_left ? resolve(next, links_left - 1) : NULL;
}

char *file_resolve(const char *path) {
    return resolve(path, MAX_LINKS);
}

static char *find_executable(void) {
#if defined __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) ? NULL : realpath(path, NULL);
#elif defined KERN_PROC_PATHNAME
#ifdef __NetBSD__
    int query[] = {CTL_KERN, KERN_PROC_ARGS, -1, KERN_PROC_PATHNAME};
#else
    int query[] = {CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
#endif
    char path[PATH_MAX];
    return sysctl(query, 4, path, &(size_t){sizeof path}, NULL, 0) ? NULL : realpath(path, NULL);
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

char *folder_of_executable(void) {
    char *path = find_executable();
    if (path)
        *strrchr(path, '/') = '\0';
    return path;
}

char *folder_home(void) {
    const char *home = getenv("HOME");
    if (home && *home)
        return strdup(home);
#ifdef __wasi__
    return NULL;
#else
    const struct passwd *user = getpwuid(getuid());
    return user ? strdup(user->pw_dir) : NULL;
#endif
}

char *folder_state(void) {
    const char *chosen = getenv("XDG_STATE_HOME");
    if (chosen && file_is_absolute(chosen))
        return string_printf("%s/marengo", chosen);
    SCOPED(char) *home = folder_home();
    return home ? string_printf("%s/.local/state/marengo", home) : NULL;
}
