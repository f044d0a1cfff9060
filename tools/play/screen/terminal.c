#include "tools/play/screen/terminal.h"

#include "src/platform/signals.h"
#include "src/platform/stream.h"

enum { ESCAPE_MILLISECONDS = 40, LIGHT_BLUE = 33 /* of 256 colours */ };

/* endwin is not safe in a handler, but after a crash or without memory there is no later time to
 * call it. */
static void restore(void) {
    if (stdscr && !isendwin())
        endwin();
}

static void start_colors(void) {
    start_color();
    bool own_background = use_default_colors() == OK;
    for (Hue hue = HUE_NORTH; hue < HUES; hue++) {
        /* The basic blue is hard to read on black. */
        int color = hue == HUE_NORTH && COLORS >= 256 ? LIGHT_BLUE : board_view_color(hue);
        init_pair((short)hue, (short)color, own_background ? -1 : COLOR_BLACK);
    }
}

SCREEN *terminal_open(bool color) {
    if (!stream_is_terminal(STREAM_INPUT) || !stream_is_terminal(STREAM_OUTPUT))
        return NULL;
    SCREEN *terminal = newterm(NULL, stdout, stdin);
    if (!terminal)
        return NULL;
    if (!tigetstr("cup")) {
        terminal_close(terminal);
        return NULL;
    }
    signal_on_crash(restore);
    atexit(restore);
    cbreak();
    noecho();
    /* Ctrl-C interrupts the engine, so it has to be told from a SIGINT, which ends the program. */
    signal_read_interrupt_as_key();
    def_prog_mode();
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

attr_t terminal_attributes(Hue hue, FontWeight weight) {
    static const attr_t weights[] = {
        [WEIGHT_NORMAL] = A_NORMAL, [WEIGHT_BOLD] = A_BOLD, [WEIGHT_DIM] = A_DIM};
    attr_t attributes = weights[weight];
    /* COLORS stays 0 unless start_color was called. */
    return COLORS && hue != HUE_PLAIN ? attributes | COLOR_PAIR(hue) : attributes;
}
