/* A record's tags. Names match in any case. Those that return a bool fail only for lack of memory,
 * unless they take an Error. */
#pragma once

#include "src/record/record.h"

/* NULL if there is no such tag. */
const char *record_tag(const GameRecord *tree, const char *name);

/* The same, but also NULL for a value that is empty or stands for "unknown". */
const char *record_known_tag(const GameRecord *tree, const char *name);

/* Appends a tag, even if the name is taken. */
bool record_add_tag(GameRecord *tree, Span name, Span value);

/* Replaces a tag's value, or appends the tag. */
bool record_set_tag(GameRecord *tree, const char *name, const char *value);

/* Whether the tag decides which turns are legal, or how the record is read. */
bool record_tag_is_binding(Span name);

/* Sets the rules, the first position and the turn limit from the tags. `rules` serve where there is
 * no Rules tag. */
bool record_start_from_tags(GameRecord *tree, RuleChoice rules, Error *error);

/* Adds the standard tags that are missing, each in its usual place, and makes Result true. */
bool record_complete_tags(GameRecord *tree);
