/* marengo-play on a pseudo-terminal of 80 by 24. A wait that runs out fails the test. */
#pragma once

#include "src/base/text.h"

#include <sys/types.h>
#include <termios.h>

/* As xterm sends them. */
#define UP "\033OA"
#define DOWN "\033OB"
#define RIGHT "\033OC"
#define LEFT "\033OD"
#define ESCAPE "\033"
#define CONTROL_C "\003"

typedef struct {
    int master, slave;
    pid_t pid;
    struct termios modes; /* as they were before the program started */
    Text output;
    size_t mark; /* where the output stood at the last press */
} Pty;

/* `arguments` ends with NULL. Returns once the program has drawn something. */
Pty pty_start(const char *const *arguments);
#define PTY_START(...) pty_start((const char *const[]){PLAY, __VA_ARGS__, NULL})

void pty_press(Pty *pty, const char *keys);

/* A click of the left button; the top left corner is 0, 0. */
void pty_click(Pty *pty, int line, int column);
void pty_resize(Pty *pty, int lines, int columns);

/* Waits until the text is drawn, in one piece, after the last press. */
void pty_expect(Pty *pty, const char *text);

/* Waits for the program to end, checks that it restored the terminal, and frees all. Returns the
 * exit status, or 128 plus the number of the signal that killed it. */
int pty_finish(Pty *pty);
