/* The requests that an engine answers over time, as server-sent events. */
#pragma once

#include "tools/web/api/request.h"

typedef struct EventStream EventStream;

/* Takes over the record. Returns NULL with the reason if the request is refused. */
typedef EventStream *StreamOpener(Request *request, Error *error);

/* `lines` as the search goes on, then its `turn`. */
StreamOpener stream_search;

/* A `verdict` for each turn that the request's actions make. */
StreamOpener stream_review;

/* Appends the next events, or after a tenth of a second a comment, so that a reader who has left is
 * noticed. Returns false after the last. A failure is an `error` event. */
bool stream_next(EventStream *stream, Text *events);

/* Stops the engine. Takes NULL. */
void stream_destroy(EventStream *stream);
