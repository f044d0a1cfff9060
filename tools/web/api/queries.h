/* The requests that an engine answers at once. */
#pragma once

#include "tools/web/api/app.h"

/* Its name, and which of the options that the page uses it has. */
Handler queries_engine;

/* What a side threatens. */
Handler queries_threats;

/* An army for a side, placed by the engine on the position's map. */
Handler queries_deploy;
