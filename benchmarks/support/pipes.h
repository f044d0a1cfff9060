/* Engines in processes of their own, timed as a frontend would find them. */
#pragma once

#include "tools/common/client.h"

#define PIPES_ENGINE BUILD_FOLDER "/marengo"

int64_t pipes_deadline(void);

/* An engine that has been greeted, or NULL. */
Client *pipes_open(const char *command, Error *error);

/* Ends the engine, and tells whether all went well with it. */
bool pipes_close(Client *client, Error *error);
