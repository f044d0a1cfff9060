/* Writes a record in a chosen format. */
#pragma once

#include "src/record/record.h"

typedef enum {
    RECORD_PGN,      /* all of it */
    RECORD_DOCUMENT, /* a KFEN document: the main line, the rules, the result and a few tags */
    RECORD_MOVES,    /* one line: <startpos or KFEN> [moves <actions>] */
    RECORD_POSITION  /* one line: the KFEN string of the last position */
} RecordFormat;

/* Finds pgn, kfen, moves or position, in any case. */
bool record_format_of_name(const char *name, RecordFormat *format, Error *error);

/* The path's extension, without its dot, if that promises a kind of file: pgn or png, but not txt.
 * Otherwise NULL. */
const char *record_typed_extension(const char *path);

/* Sets the format that a file's extension asks for, and leaves it for one that asks for none. It
 * fails for the extension of something else, such as .png. */
bool record_format_of_path(const char *path, RecordFormat *format, Error *error);

/* Appends the record. A file can hold several, one after the other, except as documents. */
bool record_write(Text *text, const GameRecord *record, RecordFormat format, Error *error);
