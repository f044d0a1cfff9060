#include "tests/play/pty.h"

#include "src/platform/clock.h"
#include "tests/support/process.h"

#include <check.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 5 };

static const char WHOLE_SCREEN[] = "\033[?1049h";
static const char USUAL_SCREEN[] = "\033[?1049l";

static bool collect(Pty *pty) {
    char bytes[4096];
    if (poll(&(struct pollfd){.fd = pty->master, .events = POLLIN}, 1, QUIET_MILLISECONDS) <= 0)
        return false;
    ssize_t count = read(pty->master, bytes, sizeof bytes);
    ck_assert_int_gt(count, 0);
    text_append_span(&pty->output, (Span){bytes, (size_t)count});
    return true;
}

static const char *recent(const Pty *pty) {
    size_t length = pty->output.length;
    return text_string(&pty->output) + (length > 1500 ? length - 1500 : 0);
}

static int64_t patience(void) {
    return clock_milliseconds() + 1000 * PROCESS_PATIENCE_SECONDS;
}

void pty_resize(Pty *pty, int lines, int columns) {
    struct winsize size = {.ws_row = (unsigned short)lines, .ws_col = (unsigned short)columns};
    pty->mark = pty->output.length;
    ck_assert_int_eq(ioctl(pty->master, TIOCSWINSZ, &size), 0);
}

Pty pty_start(const char *const *arguments) {
    Pty pty = {.master = posix_openpt(O_RDWR | O_NOCTTY)};
    ck_assert(pty.master >= 0 && !grantpt(pty.master) && !unlockpt(pty.master));
    pty.slave = open(ptsname(pty.master), O_RDWR | O_NOCTTY);
    ck_assert_int_eq(tcgetattr(pty.slave, &pty.modes), 0);
    pty_resize(&pty, 24, 80);
    pty.pid = fork();
    ck_assert_int_ge(pty.pid, 0);
    if (!pty.pid) {
        setsid();
        ioctl(pty.slave, TIOCSCTTY, 0);
        for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
            dup2(pty.slave, stream);
        close(pty.master);
        execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    for (int64_t deadline = patience();
         !strstr(text_string(&pty.output), "Turn ") && !strstr(text_string(&pty.output), "places");
         collect(&pty))
        ck_assert_msg(clock_milliseconds() < deadline, "nothing was drawn: %s", recent(&pty));
    return pty;
}

static void send_keys(const Pty *pty, const char *keys) {
    ck_assert_int_eq(write(pty->master, keys, strlen(keys)), strlen(keys));
}

void pty_press(Pty *pty, const char *keys) {
    while (collect(pty))
        continue;
    pty->mark = pty->output.length;
    send_keys(pty, keys);
}

void pty_click(Pty *pty, int line, int column) {
    char report[64];
    snprintf(report, sizeof report, "\033[<0;%d;%dM\033[<0;%d;%dm", column + 1, line + 1,
             column + 1, line + 1);
    pty_press(pty, report);
}

void pty_expect(Pty *pty, const char *text) {
    int64_t deadline = patience();
    int64_t redraw_at = 0;
    while (!strstr(text_string(&pty->output) + pty->mark, text)) {
        int64_t now = clock_milliseconds();
        if (now > deadline)
            ck_abort_msg("no \"%s\" in: %s", text, recent(pty));
        /* ncurses sends only what has changed, unless Ctrl-L asks for all. */
        if (!collect(pty) && now >= redraw_at) {
            send_keys(pty, "\f");
            redraw_at = now + 10 * QUIET_MILLISECONDS;
        }
    }
}

static const char *last_of(const char *text, const char *part) {
    const char *last = NULL;
    for (; (text = strstr(text, part)); text++)
        last = text;
    return last;
}

int pty_finish(Pty *pty) {
    int status = 0;
    for (int64_t deadline = patience(); !waitpid(pty->pid, &status, WNOHANG); collect(pty))
        ck_assert_msg(clock_milliseconds() < deadline, "it did not end: %s", recent(pty));
    while (collect(pty))
        continue;
    struct termios modes;
    ck_assert_int_eq(tcgetattr(pty->master, &modes), 0);
    ck_assert_uint_eq(modes.c_lflag, pty->modes.c_lflag);
    ck_assert_uint_eq(modes.c_iflag, pty->modes.c_iflag);
    ck_assert_mem_eq(modes.c_cc, pty->modes.c_cc, sizeof modes.c_cc);
    const char *entered = last_of(text_string(&pty->output), WHOLE_SCREEN);
    ck_assert(entered && strstr(entered, USUAL_SCREEN));
    close(pty->master);
    close(pty->slave);
    text_destroy(&pty->output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
