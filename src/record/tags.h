/* What a record says about a game, as PGN tags. Names match in any case, and values are valid
 * UTF-8. */
#pragma once

#include "src/base/error.h"
#include "src/game/unit.h"

typedef struct {
    char *name, *value;
} Tag;

/* `Tags tags = {0};` is an empty list. */
typedef struct {
    Tag *items;
    size_t count;
} Tags;

/* Leaves it empty. */
void tags_destroy(Tags *tags);

/* The tag's index, or the number of tags. */
size_t tags_find(const Tags *tags, const char *name);

/* NULL if there is no such tag. */
const char *tags_get(const Tags *tags, const char *name);

/* The same, but also NULL for a value that is empty or stands for "unknown", such as ????.??.?? */
const char *tags_known(const Tags *tags, const char *name);

/* Inserts a tag before the one at `index`, even if the name is taken. */
void tags_insert(Tags *tags, size_t index, Span name, Span value);

/* Does nothing unless both are there, and `name` is the later. */
void tags_move_after(Tags *tags, const char *name, const char *earlier);

/* Replaces a tag's value, or appends the tag. */
void tags_set(Tags *tags, const char *name, const char *value);
void tags_set_span(Tags *tags, const char *name, Span value);
void tags_printf(Tags *tags, const char *name, const char *format, ...) PRINTF_LIKE(3);

/* Sets the known tags of `source` that only describe a game: not Result, and no binding one. */
void tags_merge(Tags *tags, const Tags *source);

/* Whether a tag, such as FEN or Rules, decides how the game is replayed. */
bool tag_is_binding(Span name);

/* The name that people mean by one such as North or KFEN, or NULL if it is no synonym. */
const char *tag_usual_name(Span name);

typedef struct {
    char text[sizeof "2026-01-31T00:00:00.000000Z"];
} TagDate;

/* The day with which a date starts, with this separator; or "". The date may be NULL. */
TagDate tag_day(const char *date, char separator);

static inline const char *tag_of_player(Side side) {
    return side == NORTH ? "White" : "Black";
}
