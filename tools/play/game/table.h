/* A sitting: the game, who plays it, and what there is to tell them. Both frontends show one. */
#pragma once

#include "src/record/document/document.h"
#include "tools/play/game/engine.h"
#include "tools/play/game/muster.h"
#include "tools/play/options.h"

typedef enum { STATUS_FINE, STATUS_LOST, STATUS_TROUBLE } ExitStatus;

typedef struct {
    Text last;    /* the file that `save` last wrote */
    bool unsaved; /* the game has changed since the autosave */
    bool claimed; /* the autosave holds this game, and not an earlier one */
} Files;

typedef struct {
    const Options *options;
    Game *game;
    RuleChoice rules;
    Metadata metadata;
    Muster *muster; /* while armies are being placed; `game` is then only a stand-in */
    People people;
    int level;
    Engine engine;
    int failures; /* the engine's, in a row */
    bool paused;  /* the engine waits for `go` */
    bool wants_hint;
    Turn hint; /* what is left of the last one, for as long as it is followed */
    Files files;
    unsigned revision; /* counts the changes to the board */
    /* For the frontend to show, and then clear. */
    Text notice, page;
    bool interactive; /* whether questions may be asked */
    Text question;    /* a yes runs `pending` */
    Text pending;
    bool quit;
} Table;

/* On failure there is nothing to destroy. */
bool table_init(Table *table, const Options *options, Error *error);
void table_destroy(Table *table);

/* Takes over the loaded game in place of the present one. */
void table_replace_game(Table *table, LoadedGame *loaded);

/* Starts the game that the muster has set up. False when out of memory. */
bool table_end_muster(Table *table);

/* What the board shows. */
const Position *table_position(const Table *table);

static inline bool table_is_person(const Table *table, Side side) {
    return bits_have(table->people, (int)side);
}

/* Whether the game has begun and not ended. */
bool table_is_open(const Table *table);
bool table_awaits_person(const Table *table);

/* Adds a sentence to the notice. Returns false, for the sake of refusals. */
bool table_say(Table *table, const char *format, ...) PRINTF_LIKE(2);

/* Call it before the game changes: it drops the search and the hint. */
void table_disturb(Table *table);

/* Call it after the game has changed. */
void table_note_change(Table *table);

/* Plays steps that are known to be legal, and saves the game if they end a turn. */
void table_play(Table *table, const Action *steps, size_t count);

ExitStatus table_exit_status(const Table *table);
