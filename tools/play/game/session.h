/* The game, who plays it, and what there is to tell them. Both frontends show one. */
#pragma once

#include "src/base/random.h"
#include "src/notation/typed.h"
#include "tools/common/game_folder.h"
#include "tools/common/uci_client.h"
#include "tools/play/game/deployment_editor.h"
#include "tools/play/game/options.h"

typedef enum { STATUS_OK, STATUS_LOST, STATUS_ERROR } ExitStatus;

enum { MAX_ENGINE_FAILURES = 3, MAX_REPORTED_THREATS = MAX_UNITS + MAX_ARSENALS + 1 };

typedef struct {
    int count;
    ReportedThreat items[MAX_REPORTED_THREATS]; /* a win first, then arsenals, then units */
} ThreatList;

typedef struct {
    GameFolder folder; /* opened when it is first needed */
    KeptGame kept;     /* its id is empty until the game is first saved */
    bool changed;      /* the game has changed since it was written */
    bool due;          /* and a turn has ended since */
} AutosaveState;

typedef struct {
    const PlayOptions *options;
    Game *game;
    GameRecord
        record; /* as it was loaded, without its game: the rules, the tags and the comments */
    int64_t turn_limit;       /* 0 for none */
    int setup;                /* of the next new game */
    DeploymentEditor *editor; /* while armies are being placed; `game` then only supplies the map */
    Random random;
    People people;
    int level;
    bool flipped;

    UciClient engine;
    int failures;       /* of searches, in a row */
    int query_failures; /* likewise */
    bool paused;        /* the engine waits for `go` */
    bool wants_hint;
    Turn hint; /* what is left of the last one, for as long as it is followed */

    Text last_saved; /* the file that `save` last wrote */
    SeenFiles seen;
    AutosaveState autosave;

    unsigned revision; /* counts the changes to the board */
    Text notice, page; /* for the frontend to show, and then clear */
    bool interactive;  /* whether questions may be asked */
    Text question;     /* a yes runs `pending` */
    Text pending;
    bool quit;
} PlaySession;

/* It has no game yet. */
void play_init(PlaySession *session, const PlayOptions *options);
void play_destroy(PlaySession *session);

/* Takes the record over, and goes on from its end in place of the present game. */
void play_replace_game(PlaySession *session, GameRecord *record);

/* TurnLimit has a maximum. For a later limit the engine gets that, and turn numbers lowered to
 * match. */
Position play_renumber_for_engine(const PlaySession *session, const Position *position);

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

/* What the other side could do in its next turn, from this position of the game. False if the
 * engine is busy or cannot tell. */
bool play_find_threats(PlaySession *session, const Position *position, Side side,
                       ThreatList *threats);

/* Adds a sentence to the notice. Returns false, for the sake of refusals. */
bool play_say(PlaySession *session, const char *format, ...) PRINTF_LIKE(2);

/* Whether to go ahead now. If not, a yes runs the command again, with `pending` still set. */
bool play_confirm(PlaySession *session, const char *question, const char *command, Span arguments);

/* Says in the notice who plays which side. */
void play_introduce(PlaySession *session);

/* Call it before the game changes: it drops the search and the hint. */
void play_cancel_search(PlaySession *session);

/* Call it after the game has changed. */
void play_note_change(PlaySession *session);

/* Plays all the steps, or none and says why. */
void play_actions(PlaySession *session, const Action *steps, size_t count);

ExitStatus play_exit_status(const PlaySession *session);

/* Appends the line's actions, which the caller destroys also after a failure. It fails unless
 * people may play them all now. */
bool input_read_actions(const PlaySession *session, Span line, Actions *actions, Error *error);
