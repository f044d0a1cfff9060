/* A record's tags. Names match in any case. Those that return a bool fail only for lack of memory,
 * unless they take an Error. */
#pragma once

#include "src/format/tree.h"

/* NULL if there is no such tag. */
const char *tree_tag(const Tree *tree, const char *name);

/* The same, but also NULL for a value that is empty or stands for "unknown". */
const char *tree_known_tag(const Tree *tree, const char *name);

/* Appends a tag, even if the name is taken. */
bool tree_add_tag(Tree *tree, Span name, Span value);

/* Replaces a tag's value, or appends the tag. */
bool tree_set_tag(Tree *tree, const char *name, const char *value);

/* Whether the tag decides which turns are legal, or how the record is read. */
bool tree_tag_is_binding(Span name);

/* Sets the rules, the first position and the turn limit from the tags. `rules` serve where there is
 * no Rules tag. */
bool tree_start_from_tags(Tree *tree, RuleChoice rules, Error *error);

/* Adds the standard tags that are missing, each in its usual place, and makes Result true. */
bool tree_complete_tags(Tree *tree);
