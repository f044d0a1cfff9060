#include "tools/play/screen/terminal.h"

#include <poll.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 40 };

/* endwin is not safe in a handler, but after a crash there is no later time to call it. */
static void restore_and_die(int number) {
    endwin();
    raise(number);
}

static void guard_against_crashes(void) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    struct sigaction action = {.sa_handler = restore_and_die, .sa_flags = (int)SA_RESETHAND};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
        sigaction(numbers[index], &action, NULL);
}

/* Ctrl-C interrupts the engine, so it has to be told from a SIGINT, which ends the program. */
static void read_interrupt_as_key(void) {
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes))
        return;
    modes.c_cc[VINTR] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

static void start_colors(void) {
    start_color();
    bool own_background = use_default_colors() == OK;
    for (Hue hue = HUE_NORTH; hue < HUES; hue++)
        init_pair((short)hue, (short)board_view_color(hue), own_background ? -1 : COLOR_BLACK);
}

SCREEN *terminal_open(bool color) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return NULL;
    SCREEN *terminal = newterm(NULL, stdout, stdin);
    if (!terminal)
        return NULL;
    if (!tigetstr("cup")) {
        terminal_close(terminal);
        return NULL;
    }
    guard_against_crashes();
    cbreak();
    noecho();
    read_interrupt_as_key();
    keypad(stdscr, true);
    set_escdelay(ESCAPE_MILLISECONDS);
    mousemask(CLICKS, NULL);
    mouseinterval(0);
    if (color && has_colors())
        start_colors();
    return terminal;
}

void terminal_close(SCREEN *terminal) {
    endwin();
    delscreen(terminal);
}

bool terminal_is_gone(void) {
    struct pollfd input = {.fd = STDIN_FILENO};
    return poll(&input, 1, 0) > 0;
}

attr_t terminal_attributes(Hue hue, FontWeight weight) {
    static const attr_t weights[] = {
        [WEIGHT_NORMAL] = A_NORMAL, [WEIGHT_BOLD] = A_BOLD, [WEIGHT_DIM] = A_DIM};
    attr_t attributes = weights[weight];
    /* COLORS stays 0 unless start_color was called. */
    return COLORS && hue != HUE_PLAIN ? attributes | COLOR_PAIR(hue) : attributes;
}
