/* Finds the turns in a message, such as a letter with a greeting and a quoted reply. */
#pragma once

#include "tools/web/api/app.h"

enum { MAX_MESSAGE_SIZE = 65536 };

/* For `text`: its `turns`, each with its `number` or 0 and its `text` for typed.h, and the `result`
 * that it declares. Whether they fit a game is for the caller to ask. */
Handler message_read;
