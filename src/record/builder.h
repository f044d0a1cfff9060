/* Adds to a line of a tree action by action. It replays them, so it knows where each turn ends. */
#pragma once

#include "src/record/record.h"

typedef struct RecordBuilder {
    Position now, turn_start;
    const GameRecord *tree;
    Variation *line;
    const struct RecordBuilder *parent; /* NULL on the main line */
    size_t turn_count;
    size_t last_turn; /* its index among the items, if there is one */
    int depth;
} RecordBuilder;

/* For the main line of a tree that has its start, and no turn yet. */
void builder_init(RecordBuilder *builder, GameRecord *tree);

/* Appends a variation on the last turn, and sets up `branch` to fill it. The parent must not be
 * added to until that is done. */
bool builder_branch(RecordBuilder *builder, RecordBuilder *branch, Error *error);

/* Spells out a pass that the action implies. The message names the line, the turn and the action.
 */
bool builder_play(RecordBuilder *builder, Action action, Error *error);
bool builder_play_token(RecordBuilder *builder, Span token, Error *error);

/* NULL if the line has none yet. */
RecordItem *builder_last_turn(const RecordBuilder *builder);

/* Sets the result once the main line is whole, and completes the tags. `stated` is NULL if the
 * record gives none. It fails if the board shows another result. */
bool builder_finish(const RecordBuilder *builder, GameRecord *tree, const GameResult *stated,
                    Error *error);
