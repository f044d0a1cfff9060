/* An engine under comparison, and the questions that it is asked. Where it lacks a command, the
 * answer is put together from those that it has. Error messages name the engine. */
#pragma once

#include "src/record/io/reader.h"
#include "tools/common/uci_client.h"
#include "tools/compare/compare.h"
#include "tools/compare/counts.h"

/* A position as the `position` command gives it. Its actions are well formed, but need not be
 * legal: that is for the engines to say. */
typedef struct {
    const char *kfen; /* the first position, or NULL for startpos */
    Span moves;       /* parted by spaces */
} GameLine;

/* How files are read: nothing is replayed. `rules` only helps to read; it sets no engine's. */
ReadOptions game_line_read_options(RuleChoice rules);

/* Replaces both texts with a record's first position, left empty for startpos, and its actions. */
bool game_line_of_record(const GameRecord *record, Text *kfen, Text *moves, Error *error);

static inline GameLine game_line_of(const Text *kfen, const Text *moves) {
    return (GameLine){kfen->length ? kfen->bytes : NULL, text_span(moves)};
}

typedef struct {
    UciClient client;
    const CompareOptions *options;
    char letter;               /* A or B */
    const char *perft_command; /* once it is known */
    bool gives_total, lacks_legalmoves;
    Counts counts; /* its last answer */
} ComparedEngine;

/* Starts both engines and sets their options; with `warn`, says on standard error which of them an
 * engine does not list. The engines must not move. On failure there is nothing to destroy. */
bool compared_engines_init(ComparedEngine engines[ENGINES], const CompareOptions *options,
                           bool warn, Error *error);
void compared_engines_destroy(ComparedEngine engines[ENGINES]);

typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_TROUBLE } Answer;

/* Sets the position, with one more action unless that is NULL. If the engine refuses, the answer
 * is no, and the error quotes it. The questions below are about the position last set. */
Answer compared_set_position(ComparedEngine *engine, GameLine at, const char *action, Error *error);

/* Replaces the text; no if the engine has no `kfen` command. */
Answer compared_kfen(ComparedEngine *engine, Text *kfen, Error *error);

/* These replace its counts, and sort them. The perft of some engines has a total and no rows. */
bool compared_legal_actions(ComparedEngine *engine, Error *error);
bool compared_perft(ComparedEngine *engine, int depth, Error *error);

/* Gives such a perft of the line its rows. It changes the position that is set. */
bool compared_complete_perft(ComparedEngine *engine, GameLine at, int depth, Error *error);
