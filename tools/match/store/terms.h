/* A match's terms: the settings that decide its games, as the JSON object that each line of its
 * results carries. */
#pragma once

#include "tools/match/play/openings.h"

#include <jansson.h>

/* The engines must have their names. The caller releases the object; NULL when out of memory. */
json_t *terms_create(const Settings *settings, const Openings *openings);

/* False, with each difference named, unless they are the same. `where` says where the expected
 * ones come from, as in "on the command line". */
bool terms_check(json_t *found, json_t *expected, const char *where, Error *error);

/* Gives a plan that can be played, with its names. */
bool terms_read_plan(json_t *terms, Plan *plan, Error *error);
