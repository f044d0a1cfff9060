/* The arguments of each command. Reading them touches no state, so it cannot tell whether a move is
 * legal. */
#pragma once

#include "protocol/options.h"
#include "search/deploy.h"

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

enum { QUERY_P1_TURN, QUERY_GAME_OVER, QUERY_RESULT };

/* Its spans point into the line that was parsed. */
typedef struct {
    const struct Syntax
        *syntax; /* NULL for a refused line, queued so that its error comes in order */
    const char *name;
    bool waits; /* until no search runs */
    Span line;  /* if it was refused, the error's message */
    union {
        bool debug_on;
        OptionSetting option;
        PositionArguments position;
        Span actions; /* play, preview */
        size_t steps; /* undo, redo */
        struct {
            bool given, battle;
        } phase;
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
        int query;
        Square square; /* combat; legalmoves, where it may be NO_SQUARE */
    };
} Command;

static inline bool command_is(const Command *command, const char *name) {
    return command->syntax && strcmp(command->name, name) == 0;
}

/* Takes what it understands off `rest`. The command has its name. */
typedef bool Parser(Span *rest, Command *command, Error *error);

Parser parse_debug, parse_set_option, parse_position, parse_play, parse_preview, parse_steps;
Parser parse_phase, parse_side, parse_surrender, parse_meta, parse_save, parse_query, parse_square;
Parser parse_legal_moves, parse_perft, parse_go, parse_deploy;
