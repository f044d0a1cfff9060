/* Actions and turns as people type them:
 *     6i 6j; 19K-20J, attack 7H      12. North: 6I6J --      South moved 6I-6J and attacked 7H.
 * Files, the terminal and the browser all read them here. docs/formats.md lists the forms. */
#pragma once

#include "src/notation/notation.h"

/* For regular expressions: a blank and a hyphen, also as pages and word processors have them. */
#define TYPED_BLANK "(?:\\s|\xc2\xa0|\xe2\x80[\x80-\x8b\xaf])"
#define TYPED_DASH "(?:-|‐|‑|–|—|−)"

/* Appends the actions, which must be legal in turn from the position, with every implied pass
 * spelled out. Comments and glyphs are passed over. The caller destroys `actions`, also after a
 * failure. The text may be empty. */
bool typed_read_actions(Span text, const Position *position, Actions *actions, Error *error);

/* Whether the text starts like an action or a turn, even a mistyped one. */
bool typed_starts_action(Span text);

/* Whether there is something like a move or an attack anywhere in it. */
bool typed_holds_action(Span text);

/* The steps of typed_read_actions, for a reader that has other things between the actions. */

/* An action with the labels before it. Starts zeroed. */
typedef struct {
    Action action;
    Span text;
    int64_t number; /* of the turn, or 0 */
    bool names_side;
    Side side;
    bool full_stop;
} TypedAction;

/* Takes off the bullet or the bare number with which a line of a list or a table starts. */
void typed_skip_margin(Span *line, TypedAction *typed);

/* Takes off a turn's number, a side's name or a run of blanks and commas, if one comes next. */
bool typed_take_label(Span *rest, TypedAction *typed);

/* The same, quickly, for the one label that PGN has: "12. ". */
bool typed_take_number(Span *rest, TypedAction *typed);

/* On failure `typed->text` is the word at fault, and the message is the reason alone. */
bool typed_take_action(Span *rest, TypedAction *typed, Error *error);

/* What the labels in a line of play have been so far. Starts zeroed. */
typedef struct {
    int64_t last;
    bool within_turns; /* they count actions, so they say nothing of where a turn ends */
    bool in_sentence;  /* a side was named, so a full stop ends its turn */
} Numbering;

/* The action, with a pass before or after it where its labels imply one. Returns NULL, or why the
 * labels contradict the position. */
const char *typed_expand(const TypedAction *typed, const Position *position, Numbering *numbering,
                         Turn *actions);
