/* The game, who plays it, and what there is to tell them. Both frontends show one. */
#pragma once

#include "src/record/document/document.h"
#include "tools/play/game/deployment_editor.h"
#include "tools/play/game/engine_queries.h"
#include "tools/play/options.h"

typedef enum { STATUS_OK, STATUS_LOST, STATUS_ERROR } ExitStatus;

enum { MAX_ENGINE_FAILURES = 3 };

typedef struct {
    Text last;    /* the file that `save` last wrote */
    bool unsaved; /* the game has changed since the autosave */
    bool claimed; /* the autosave holds this game, and not an earlier one */
} Files;

typedef struct {
    const PlayOptions *options;
    Game *game;
    RuleChoice rules;
    Metadata metadata;
    DeploymentEditor *editor; /* while armies are being placed; `game` is then only a stand-in */
    People people;
    int level;
    UciClient engine;
    int failures, query_failures; /* the engine's, in a row */
    bool paused;                  /* the engine waits for `go` */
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
} PlaySession;

/* On failure there is nothing to destroy. */
bool play_init(PlaySession *session, const PlayOptions *options, Error *error);
void play_destroy(PlaySession *session);

/* Takes over the loaded game in place of the present one. */
void play_replace_game(PlaySession *session, LoadedGame *loaded);

/* Starts the game that the editor has set up. False when out of memory. */
bool play_start_deployed(PlaySession *session);

/* What the board shows. */
const Position *play_position(const PlaySession *session);

static inline bool play_is_person(const PlaySession *session, Side side) {
    return bits_have(session->people, (int)side);
}

/* Whether it has failed so often in a row that it is no longer started unasked. */
static inline bool play_engine_is_broken(const PlaySession *session) {
    return session->failures >= MAX_ENGINE_FAILURES;
}

/* Whether the game has begun and not ended. */
bool play_in_progress(const PlaySession *session);
bool play_awaits_person(const PlaySession *session);

/* The enemy units that an attack would now destroy or drive back. */
Bitboard play_targets(const Position *position);

/* Adds a sentence to the notice. Returns false, for the sake of refusals. */
bool play_say(PlaySession *session, const char *format, ...) PRINTF_LIKE(2);

/* Says in the notice who plays which side. */
void play_introduce(PlaySession *session);

/* Call it before the game changes: it drops the search and the hint. */
void play_cancel_search(PlaySession *session);

/* Call it after the game has changed. */
void play_note_change(PlaySession *session);

/* Plays steps that are known to be legal, and saves the game if they end a turn. */
void play_actions(PlaySession *session, const Action *steps, size_t count);

ExitStatus play_exit_status(const PlaySession *session);
