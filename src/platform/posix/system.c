#include "src/platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/random.h>
#define URL_OPENER "open"
#else
#define URL_OPENER "xdg-open"
#endif

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

void system_init(void) {
    signal(SIGXFSZ, SIG_IGN);
}

int system_processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

bool system_random(void *bytes, size_t size, Error *error) {
    return getentropy(bytes, size) == 0 || error_set_system(error, "random numbers", errno);
}

/* In a process group of its own, the browser outlives a Ctrl-C. */
bool system_open_browser(const char *address, Error *error) {
    const char *browser = getenv("BROWSER");
    if (!browser || !*browser)
        browser = URL_OPENER;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    int code = posix_spawnp(&child, browser, &actions, &attributes,
                            (char *[]){(char *)browser, (char *)address, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return !code || error_set_system(error, browser, code);
}
