/* Files of nets that the trainer may replace, but never blindly. */
#pragma once

#include "search/eval/net.h"

/* Sets `*net` to the net at a path, or to NULL if there is no file or an empty one. False if the
 * file is anything else. */
bool net_at(const char *path, Net **net, Error *error);

/* Of the weights and the turns; 0 for NULL. */
uint32_t net_checksum(const Net *net);

/* Replaces the file only if it still holds the net with that checksum. */
bool net_replace(const char *path, uint32_t expected, const Net *net, Error *error);
