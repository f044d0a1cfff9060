/* The fields that follow the rows of a KFEN string. Messages start with the field's name. */
#pragma once

#include "src/base/text.h"
#include "src/game/action.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

typedef enum {
    FIELD_SIDE,
    FIELD_PHASE,
    FIELD_ACTIONS,
    FIELD_TURN_NUMBER,
    FIELD_RETREATS,
    FIELD_EXTRAS,
    FIELDS
} KfenField;

/* The usual form, whose extras may be empty. `setup` has the board, and gets the turn's state. */
bool kfen_fields_read(const Span fields[FIELDS], Rules rules, Setup *setup, Error *error);

/* The three fields of the KFEN 2.0 text, whose actions are still to be checked and played. */
bool kfen_fields_read_short(const Span fields[FIELDS], Setup *setup, Turn *actions, Error *error);

/* Appends the fields, each after a slash. */
void kfen_fields_write(Text *text, const TurnState *turn);
