/* Turns a line into a command. It touches no state, so it cannot tell whether a move is legal. */
#pragma once

#include "protocol/options.h"
#include "search/deploy.h"

typedef enum {
    /* These wait until no search runs. */
    COMMAND_SET_OPTION,
    COMMAND_NEW_GAME,
    COMMAND_POSITION,
    COMMAND_PLAY,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_SET_PHASE,
    COMMAND_SURRENDER,
    COMMAND_DRAW,
    COMMAND_META,
    COMMAND_GO,
    COMMAND_GO_PERFT,
    COMMAND_PERFT,
    COMMAND_BENCH,
    COMMAND_STOP,
    COMMAND_QUIT,
    /* From here on they run beside a search. */
    COMMAND_INVALID, /* a refused line, queued so that its error comes in order */
    COMMAND_UCI,
    COMMAND_UGI,
    COMMAND_DEBUG,
    COMMAND_IS_READY,
    COMMAND_PONDER_HIT,
    COMMAND_SAVE,
    COMMAND_OVERWRITE,
    COMMAND_DEPLOY,
    COMMAND_HELP,
    COMMAND_COMBAT,
    COMMAND_EVAL,
    COMMAND_PREVIEW,
    /* From here on they only read the game, and cannot fail. */
    COMMAND_STATUS,
    COMMAND_PHASE,
    COMMAND_VICTORY,
    COMMAND_RETREATS,
    COMMAND_LEGAL_MOVES,
    COMMAND_HISTORY,
    COMMAND_KFEN,
    COMMAND_RULES,
    COMMAND_SETUPS,
    COMMAND_QUERY,
    COMMAND_NETWORK,
    COMMAND_OFFLINE,
    COMMAND_LINES,
    COMMAND_UNITS,
    COMMAND_LAST,
    COMMAND_CAPTURES,
    COMMAND_THREATS,
    COMMAND_DISPLAY,
    COMMAND_KINDS
} CommandKind;

static inline bool command_waits_for_search(CommandKind kind) {
    return kind < COMMAND_INVALID;
}

typedef struct {
    Span source; /* a file or a KFEN string, without quotation marks; empty for startpos */
    int setup;   /* the index of a deployment that stands for the source, or -1 */
    Span moves;  /* not yet read: most of them may have been played already */
} PositionArguments;

typedef struct {
    SearchLimits limits; /* all but the mover's clock and increment, and the search moves */
    Span search_moves;   /* tokens that are not yet read */
    int64_t clock_ms[SIDES], increment_ms[SIDES];
    bool has_clock[SIDES];
    bool speaks_of_clocks; /* it gave one, an increment or movestogo */
    bool infinite;         /* said so, or gave no limit */
    bool ponder;
} GoArguments;

typedef enum { QUERY_P1_TURN, QUERY_GAME_OVER, QUERY_RESULT } Query;

/* Its spans point into the line that was parsed. */
typedef struct {
    CommandKind kind;
    Span line; /* for COMMAND_INVALID, the error's message */
    union {
        bool debug_on;
        OptionSetting option;
        PositionArguments position;
        Span actions; /* play, preview */
        size_t steps; /* undo, redo */
        bool battle;  /* phase */
        struct {
            bool given;
            Side value;
        } side; /* surrender, lines */
        struct {
            const char *tag;
            Span text;
        } meta;
        Span path; /* save, overwrite */
        GoArguments go;
        DeployRequest deploy; /* its side and limits */
        int depth;            /* perft */
        Query query;
        Square square; /* combat; legalmoves, where it may be NO_SQUARE */
    };
} Command;

/* The line must hold at least one word, and must outlive the command. */
bool parser_read(Span line, Command *command, Error *error);

/* Appends a line for each command, with its arguments and what it does. */
void parser_write_help(Text *text);
