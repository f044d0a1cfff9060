/* The engine client that every tool uses. Its searches are in uci_search.h.
 *
 *     UciClient client = {.launch.command = path, .timeout = 10000};
 *     uci_new_game(&client, rules, 0);
 *     uci_set_game(&client, game);
 *     if (uci_search(&client, &(GoLimits){.movetime = 500}, &error))
 *         ... client.search.turn ...
 *     uci_destroy(&client);
 *
 * The calls that return nothing only take note. The calls that take an Error start the engine if
 * it is not running, and bring it up to date first. An engine at fault is ended, so the next such
 * call starts another, with the same options, rules and game. The engine and all that it starts
 * end with this program, however that ends.
 *
 * A client belongs to one thread at a time. No call raises a signal or needs a handler. */
#pragma once

#include "src/game/game.h"
#include "tools/common/connection.h"

enum {
    LARGEST_TURN_LIMIT = 1000000, /* the most that the protocol's TurnLimit takes */
    MAX_PV_LINES = 32,
    MAX_PV_ACTIONS = 96
};

/* Times are in milliseconds. A limit that is 0 is not sent; with none, the search is infinite. */
typedef struct {
    int64_t depth, nodes, mate;
    int64_t movetime; /* for the whole turn: an engine that answers action by action gets shares */
    bool has_clock[SIDES];
    int64_t time[SIDES], increment[SIDES], moves_to_go;
    const char *searchmoves; /* tokens, or NULL; it need not outlive uci_go */
    /* When the engine is late: after this long for the turn, or for one answer. Without either, an
     * answer may take the client's timeout beyond its time. */
    int64_t turn_timeout, answer_timeout;
} GoLimits;

typedef struct {
    SearchInfo info;
    int length;
    Action actions[MAX_PV_ACTIONS]; /* as far as they are legal, with implied passes put in */
} PvLine;

/* The running search, or the last one. */
typedef struct {
    bool running;
    Turn turn;                /* legal; whole once the search is done, and else as far as it came */
    SearchInfo info;          /* the latest of the best line; a bound is not taken for a score */
    int line_count;           /* under `wants_lines` */
    PvLine *lines;            /* by their `multipv`, best first */
    unsigned updates;         /* grows whenever the above change */
    int64_t started, elapsed; /* in microseconds; the first on clock_microseconds() */
    /* Private. */
    GoLimits limits;
    int64_t deadline;
    bool stopped;
} UciSearch;

typedef struct {
    /* The caller sets these, and leaves the rest 0. What they point to must last. */
    Launch launch;    /* without a command: the `marengo` beside this program, or on PATH */
    ClientLog log;    /* optional */
    int64_t timeout;  /* for a reply, in milliseconds; 0 waits for ever */
    bool wants_lines; /* keep each `pv` */
    bool any_rules;   /* trust an engine that has no option for the rules to play by them */

    /* For reading. */
    bool running;
    Quote name;           /* what `id name` said */
    Text listed;          /* the names of the engine's options, one a line */
    bool answers_actions; /* one at a time, as far as is known; the caller may say so too */
    ClientFault fault;    /* the last one, until the engine starts again */
    Error reason;         /* for it, a phrase such as "exited with status 3" */
    UciSearch search;

    /* Private. */
    EngineConnection connection;
    struct UciOption *options;
    size_t option_count;
    RuleChoice rules;
    bool new_game, position_sent;
    struct UciBoard *board;
    Text position; /* its command */
} UciClient;

/* Ends the engine, and frees all. The caller's fields stay, so the client can be used afresh. */
void uci_destroy(UciClient *client);

/* Ends the engine, if it runs, and keeps what is needed to start another. */
void uci_quit(UciClient *client);

/* Starts the engine if need be, cancels any search, sends what was noted, and waits for `readyok`.
 * Messages about its faults start "the engine ". */
bool uci_prepare(UciClient *client, Error *error);

/* Whether the engine listed this option, in any letter case, when it last started. */
bool uci_has_option(const UciClient *client, const char *name);

/* Whether `setoption` can carry these. The value may be NULL, for a button. */
bool uci_check_option(const char *name, const char *value, Error *error);

void uci_write_setoption(Text *command, const char *name, const char *value);

/* An option that the user asked for. It is sent even if it is not listed; a refusal is a fault. */
void uci_set_option(UciClient *client, const char *name, const char *value);

/* An option that is sent only if it is listed, and if uci_set_option has not set it. */
void uci_offer_option(UciClient *client, const char *name, const char *value);
void uci_offer_number(UciClient *client, const char *name, int64_t value);

/* Rules, the last turn (0 for no limit), whole turns as answers, and `ucinewgame`. */
void uci_new_game(UciClient *client, RuleChoice rules, int64_t last_turn);

/* What the searches and queries that follow are about. Both take a copy, and cancel a search. */
void uci_set_game(UciClient *client, const Game *game);
void uci_set_position(UciClient *client, const Position *position);

/* Sends a command such as `threats`, and replaces `reply` with the lines that it gets, each ending
 * in "\n". An engine that does not know it may send none. If it answers `error ...`, the call fails
 * with that line, but there is no fault. It cancels a search. */
bool uci_query(UciClient *client, const char *command, Text *reply, Error *error);

/* The same for a command whose reply may come after `readyok`, such as `deploy`: it waits for a
 * line that starts with the command's first word, and gives the rest of that line alone. */
bool uci_query_line(UciClient *client, const char *command, Text *reply, Error *error);

/* Asks for the turn now; uci_poll brings it. */
void uci_stop(UciClient *client);

/* Ends the search, if one runs, and drops its answer. */
void uci_cancel(UciClient *client);

/* For a dialogue of your own, after uci_prepare. A failure to send shows in the next read. */
void uci_send(UciClient *client, const char *format, ...) PRINTF_LIKE(2);

/* The time on clock_milliseconds() by which a reply to a command sent now is due. */
int64_t uci_deadline(const UciClient *client);

/* The next line, trimmed; it lasts until the next call. NULL on a fault, which the error explains.
 * If something is `awaited`, to reach the deadline is one; if not, it gives NULL and no fault. */
const char *uci_read_line(UciClient *client, int64_t deadline, const char *awaited, Error *error);

/* For uci_search.c. */

typedef struct UciBoard {
    Position root, now; /* before and after the answers so far */
    Map map;
    bool over;
    PvLine lines[MAX_PV_LINES];
} UciBoard;

/* These note a fault and end the engine. They return false. */
bool uci_fail(UciClient *client, ClientFault fault, const char *reason, Error *error);
bool uci_fail_by_refusal(UciClient *client, const char *line, Error *error);

/* With the actions that the engine has answered so far, if a search runs. */
void uci_send_position(UciClient *client);
