/* The flags of the command line, each read on its own. */
#pragma once

#include "tools/match/settings/settings.h"

/* What the flags said, before the defaults and the checks that need all of them. */
typedef struct {
    Settings *settings;
    EngineSettings each;
    Arguments engine_words[MAX_ENGINES];
    bool repeat;
} Draft;

/* Takes the flag at the front of `rest`, and its values, off it. */
bool flags_take(Draft *draft, Arguments *rest, Error *error);
