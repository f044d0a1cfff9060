/* A training game as a record like any other. */
#pragma once

#include "src/base/line_reader.h"
#include "src/record/record.h"

/* Whether the stream, of which no line has been read, holds training games. */
bool training_record_ahead(LineReader *stream);

/* Fills an empty record with the next game, or sets `end`. After a bad one the next call goes on.
 */
bool training_record_read(LineReader *stream, GameRecord *record, bool *end, Error *error);
