/* All that the commands read and change. */
#pragma once

#include "protocol/job.h"
#include "protocol/options.h"
#include "src/game/game.h"
#include "src/record/io/save.h"

/* The last `position` command, so that one which extends it need only play what is new. */
typedef struct {
    bool current; /* the game is still what that command made it */
    Text origin;  /* its KFEN string or its file's contents; empty for startpos */
    Text moves;
} PositionMemo;

typedef struct {
    Writer *writer;
    Options options;
    Game *game;
    GameRecord source; /* for `save`: the tags, and what a loaded file says of its turns */
    bool tags_loaded;  /* they came with the game, and go with it */
    SeenFiles seen;
    PositionMemo memo;
    Searcher *searcher;
    Net *loaded_net;    /* from EvalFile, or NULL */
    Turn *search_moves; /* of the last `go` */
    /* Both borrow the game until they are idle. Every command waits for a task: perft, bench or
     * deploy. */
    Job search, task;
    bool debug, quitting;
} Session;

/* At startpos, with the default options. Destroy it also after a failure. */
bool session_init(Session *session, Writer *writer, Poller *poller, RuleChoice rules, Error *error);
void session_destroy(Session *session);

/* Goes back to startpos, under these rules. */
void session_restart(Session *session, RuleChoice rules);

/* `source` is a file, a KFEN string, or empty for startpos. Frontends resend the whole game before
 * each action, so when the text extends the last call's, only the new actions are played. */
bool session_set_position(Session *session, const char *source, Span moves, Error *error);

/* An empty path stands for the shipped net. After a failure the old net stays. */
bool session_load_net(Session *session, const char *path, Error *error);

/* Sets the limits' search moves from tokens, which must each begin a legal turn. */
bool session_read_search_moves(Session *session, Span tokens, SearchLimits *limits, Error *error);

/* For every change to the game that does not come from `position`. */
Game *session_edit_game(Session *session);

static inline const Position *session_position(const Session *session) {
    return game_position(session->game);
}

static inline const Net *session_net(const Session *session) {
    return session->loaded_net ? session->loaded_net : net_shipped();
}

static inline bool session_game_is_over(const Session *session) {
    return outcome_is_over(game_outcome(session->game));
}
