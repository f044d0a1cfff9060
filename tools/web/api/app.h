/* What the requests share. Each request runs in a thread of its own. */
#pragma once

#include "tools/common/game_folder.h"
#include "tools/web/api/engines.h"

#include <jansson.h>

typedef struct {
    GameFolder games;
    EnginePool engines;
    Span file; /* the contents of the one on the command line */
} App;

/* Returns a new value, or NULL with the reason. */
typedef json_t *Handler(App *app, const json_t *request, Error *error);
