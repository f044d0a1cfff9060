#include "src/platform/posix/watchdog.h"

#include "src/base/span.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* What getdents64 gives. opendir would allocate, and not every libc names this type. */
typedef struct {
    uint64_t inode, next_offset;
    unsigned short size;
    unsigned char type;
    char name[];
} FolderEntry;

static void pin(int processor) {
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) != 0)
        return;
    int rank = processor % CPU_COUNT(&set);
    for (int each = 0; each < CPU_SETSIZE; each++)
        if (CPU_ISSET(each, &set) && rank-- != 0)
            CPU_CLR(each, &set);
    sched_setaffinity(0, sizeof set, &set);
}

/* The new name keeps `killall` of the main program from taking the watchdogs with it. */
static void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "engine-watchdog");
}

static void die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* A process's `stat` file starts "pid (name) state parent", where the name may hold anything. */
static bool is_our_child(int processes, const char *pid) {
    int folder = openat(processes, pid, O_RDONLY | O_DIRECTORY);
    int file = openat(folder, "stat", O_RDONLY);
    char line[128] = "";
    bool known = file >= 0 && read(file, line, sizeof line - 1) > 0 && strchr(line, ')');
    close(file);
    close(folder);
    if (!known)
        return false;
    Span rest = span_of(strrchr(line, ')') + 1);
    Span state;
    Span parent;
    int64_t number = 0;
    return span_next_word(&rest, " ", &state) && span_next_word(&rest, " ", &parent) &&
           number_parse(parent, 1, INT32_MAX, &number) && number == getpid();
}

/* Calls `visit` for each entry of a folder whose name is a number. Whether any call returned true.
 */
static bool visit_numbers(const char *path,
                          bool (*visit)(int folder, const char *name, int number)) {
    int folder = open(path, O_RDONLY | O_DIRECTORY);
    alignas(FolderEntry) char entries[4096];
    bool any = false;
    for (long size = 0; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long offset = 0; offset < size;) {
            const FolderEntry *entry = (const FolderEntry *)&entries[offset];
            offset += entry->size;
            int64_t number = 0;
            if (number_parse(span_of(entry->name), 1, INT32_MAX, &number))
                any |= visit(folder, entry->name, (int)number);
        }
    }
    close(folder);
    return any;
}

static bool kill_child(int processes, const char *name, int pid) {
    return is_our_child(processes, name) && !kill(pid, SIGKILL) && waitpid(pid, NULL, 0) > 0;
}

/* Kills and reaps our children, whose own children then become ours. False if there were none. */
static bool kill_children(void) {
    return visit_numbers("/proc", kill_child);
}

static bool close_other(int folder, const char *name, int descriptor) {
    (void)name;
    if (descriptor >= WATCHDOG_CHANNELS && descriptor != folder)
        close(descriptor);
    return true;
}

static bool close_listed(void) {
#ifdef SYS_close_range
    if (!syscall(SYS_close_range, WATCHDOG_CHANNELS, ~0U, 0))
        return true;
#endif
    return visit_numbers("/proc/self/fd", close_other);
}

#else

static void pin(int processor) {
    (void)processor;
}

static void adopt_orphans(void) {
}

static void die_with_parent(void) {
}

static bool kill_children(void) {
    return false;
}

#ifdef __APPLE__

#include <libproc.h>

static bool close_listed(void) {
    struct proc_fdinfo listed[256];
    int size = 0;
    do {
        size = proc_pidinfo(getpid(), PROC_PIDLISTFDS, 0, listed, (int)sizeof listed);
        for (int index = 0; index < size / (int)sizeof *listed; index++)
            if (listed[index].proc_fd >= WATCHDOG_CHANNELS)
                close(listed[index].proc_fd);
    } while (size == (int)sizeof listed);
    return size > 0;
}

#else

static bool close_listed(void) {
    closefrom(WATCHDOG_CHANNELS);
    return true;
}

#endif
#endif

static void report(int descriptor, int value) {
    ssize_t written = write(descriptor, &value, sizeof value);
    (void)written; /* nobody may be left to hear it */
}

/* The limit on descriptors may be billions, so trying each number is the last resort. */
static void close_others(void) {
    if (close_listed())
        return;
    for (long descriptor = sysconf(_SC_OPEN_MAX); descriptor-- > WATCHDOG_CHANNELS;)
        close((int)descriptor);
}

/* Gives each descriptor its index as its number, and closes all others: they belong to other
 * programs, whose ends would never close while we held them. */
static bool keep_only(const int channels[WATCHDOG_CHANNELS]) {
    int copies[WATCHDOG_CHANNELS];
    for (int index = 0; index < WATCHDOG_CHANNELS; index++)
        if ((copies[index] = fcntl(channels[index], F_DUPFD, WATCHDOG_CHANNELS)) < 0)
            return false;
    for (int index = 0; index < WATCHDOG_CHANNELS; index++)
        dup2(copies[index], index);
    close_others();
    return true;
}

static _Noreturn void become_program(const SubprocessSpec *spec, int failures) {
    setpgid(0, 0);
    die_with_parent();
    close(WATCHDOG_SOCKET);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (spec->pinned)
        pin(spec->processor);
    /* posix_spawnp cannot tie a child's life to its parent's. execvp would give a file that is no
     * program to the shell, so it gets only the names to search for. */
    const char *name = spec->arguments[0];
    if (!spec->folder || chdir(spec->folder) == 0)
        (strchr(name, '/') ? execv : execvp)(name, (char *const *)spec->arguments);
    report(failures, errno);
    _exit(127);
}

/* Returns 0 or an errno value. */
static int start_program(const SubprocessSpec *spec, pid_t *program) {
    int failures[2];
    if (pipe(failures) || fcntl(failures[1], F_SETFD, FD_CLOEXEC) || (*program = fork()) < 0)
        return errno;
    if (!*program) {
        close(failures[0]);
        become_program(spec, failures[1]);
    }
    close(failures[1]);
    int code = 0;
    if (read(failures[0], &code, sizeof code) > 0)
        waitpid(*program, NULL, 0);
    close(failures[0]);
    return code;
}

/* Reaps orphans, but not the program: until it is reaped, its group's number cannot be reused. */
static bool has_exited(pid_t program) {
    for (;;) {
        siginfo_t ended = {0};
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (!ended.si_pid || ended.si_pid == program)
            return ended.si_pid;
        waitpid(ended.si_pid, NULL, 0);
    }
}

static void interrupt(int number) {
    (void)number;
}

static void watch(pid_t program) {
    sigset_t all_but_children;
    sigfillset(&all_but_children);
    sigdelset(&all_but_children, SIGCHLD);
    while (!has_exited(program)) {
        fd_set parent;
        FD_ZERO(&parent);
        FD_SET(WATCHDOG_SOCKET, &parent);
        if (pselect(WATCHDOG_SOCKET + 1, &parent, NULL, NULL, NULL, &all_but_children) > 0)
            return;
    }
}

static void kill_all(pid_t program) {
    kill(-program, SIGKILL);
    int status = 0;
    bool doomed = !kill(program, SIGKILL); /* not so if it has become another user's */
    if (waitpid(program, &status, doomed ? 0 : WNOHANG) > 0)
        report(WATCHDOG_SOCKET, status);
    while (waitpid(-1, NULL, WNOHANG) >= 0 && kill_children())
        continue;
}

_Noreturn void watchdog_run(const SubprocessSpec *spec, const int channels[WATCHDOG_CHANNELS]) {
    setpgid(0, 0); /* a signal to our parent's whole group must not reach us */
    adopt_orphans();
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt}, NULL);
    if (!keep_only(channels)) {
        report(channels[WATCHDOG_SOCKET], errno);
        _exit(1);
    }
    pid_t program = 0;
    int code = start_program(spec, &program);
    for (int stream = 0; stream < WATCHDOG_SOCKET; stream++)
        close(stream);
    report(WATCHDOG_SOCKET, code);
    if (!code && program > 0) {
        watch(program);
        kill_all(program);
    }
    _exit(0);
}
