/* The settings that decide a match's games, as the JSON object on each line of its results. */
#pragma once

#include "tools/match/files/openings.h"

#include <jansson.h>

/* The engines must have their names. The caller releases the object. */
json_t *stored_settings_create(const Settings *settings, const Openings *openings);

/* False, with each difference named, unless they are the same. Both are first brought to today's
 * form. `path` is the file of the expected ones, or NULL for the command line. */
bool stored_settings_check(json_t *found, json_t *expected, const char *path, Error *error);

/* For each engine, an object with the fingerprints of its files. The caller releases the array. */
json_t *stored_contents_create(const Settings *settings);

/* False, with each file named, if one that both know has changed. Either may be NULL. */
bool stored_contents_check(json_t *found, const json_t *expected, const Event *event, Error *error);

/* Gives an event that can be played, with its names. */
bool stored_settings_read_event(json_t *stored, Event *event, Error *error);
