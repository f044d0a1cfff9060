/* A line of input, understood. Its spans point into that line. */
#pragma once

#include "protocol/options.h"
#include "src/record/document/document_metadata.h"

typedef enum {
    COMMAND_INVALID, /* stands for a refused line, so that its error comes in its turn */
    COMMAND_UCI,
    COMMAND_UGI,
    COMMAND_DEBUG,
    COMMAND_IS_READY,
    COMMAND_SET_OPTION,
    COMMAND_NEW_GAME,
    COMMAND_POSITION,
    COMMAND_PLAY,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_PHASE,
    COMMAND_SET_PHASE,
    COMMAND_SURRENDER,
    COMMAND_META,
    COMMAND_SAVE,
    COMMAND_GO,
    COMMAND_GO_PERFT,
    COMMAND_PERFT,
    COMMAND_BENCH,
    COMMAND_STOP,
    COMMAND_PONDER_HIT,
    COMMAND_QUIT,
    COMMAND_STATUS,
    COMMAND_VICTORY,
    COMMAND_RETREATS,
    COMMAND_LEGAL_MOVES,
    COMMAND_HISTORY,
    COMMAND_KFEN,
    COMMAND_RULES,
    COMMAND_QUERY,
    COMMAND_NETWORK,
    COMMAND_OFFLINE,
    COMMAND_LINES,
    COMMAND_COMBAT,
    COMMAND_CAPTURES,
    COMMAND_DISPLAY,
    COMMAND_EVAL,
    COMMAND_HELP,
    COMMAND_KINDS
} CommandKind;

typedef struct {
    Span source; /* a file or a KFEN string, without quotation marks; empty for startpos */
    Span moves;  /* not yet read: most of them may have been played already */
} PositionArguments;

typedef struct {
    SearchLimits limits; /* all but the mover's clock and increment */
    int64_t clock_ms[SIDES], increment_ms[SIDES];
    bool infinite; /* said so, or gave no limit */
    bool ponder;
} GoArguments;

typedef enum { QUERY_P1_TURN, QUERY_GAME_OVER, QUERY_RESULT } Query;

typedef struct {
    CommandKind kind;
    Span line; /* for COMMAND_INVALID, the error's message */
    union {
        bool debug_on;
        OptionSetting option;
        PositionArguments position;
        Span actions; /* play */
        size_t steps; /* undo, redo */
        bool battle;  /* phase */
        struct {
            bool given;
            Side value;
        } side; /* surrender, lines */
        struct {
            MetaKey key;
            Span text;
        } meta;
        Span path; /* save */
        GoArguments go;
        int depth; /* perft */
        Query query;
        Square square; /* combat */
    };
} Command;
