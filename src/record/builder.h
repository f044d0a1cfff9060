/* Adds actions to a line of a record. It plays them, so it knows where each turn ends. */
#pragma once

#include "src/record/record.h"

typedef struct RecordBuilder {
    Position now, turn_start; /* not kept for a record that is read unchecked */
    GameRecord *record;
    Variation *line;
    const struct RecordBuilder *parent; /* NULL on the main line */
    size_t turn_count;
    size_t last_turn; /* its index among the items, if there is one */
    int depth;
} RecordBuilder;

/* At the end of the main line. */
void builder_init(RecordBuilder *builder, GameRecord *record);

/* Appends a variation on the last turn, and sets up `branch` to fill it. The parent must not be
 * added to until that is done. */
bool builder_branch(RecordBuilder *builder, RecordBuilder *branch, Error *error);

/* Plays an action or the step into the battle phase, after any pass that it implies. */
bool builder_play(RecordBuilder *builder, Action action, Error *error);
bool builder_play_all(RecordBuilder *builder, const Turn *actions, Error *error);

/* Refuses the text of an action, and names the line and the turn. Returns false. */
bool builder_refuse(const RecordBuilder *builder, Span action, const char *reason, Error *error);

/* NULL if the line has none yet. */
RecordItem *builder_last_turn(const RecordBuilder *builder);
