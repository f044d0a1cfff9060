/* marengo-train's command line. */
#pragma once

typedef enum { STEP_CYCLE, STEP_PLAY, STEP_FIT, STEP_MATCH, STEP_INFO, STEPS } Step;

/* The flags. */
enum { GENERATIONS, GAMES, BRANCHES, NODES, WINDOW, EPOCHS, RATE, THREADS, SEED, NUMBERS };
enum { RESUME = NUMBERS, NET, RANDOM, OPPONENT, ANCHOR, DATA, STEP, FLAG_COUNT };

typedef struct {
    int numbers[NUMBERS];
    const char *texts[FLAG_COUNT]; /* NULL for a flag that was not given */
    Step step;
    const char *file;
    char **games; /* ending with NULL */
} Options;

/* It ends the program unless there is work to do, and refuses what the step does not use. */
Options options_read(char **arguments);
