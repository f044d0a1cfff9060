/* Opens any file or text of games: PGN, a KFEN document or string, a match's results, training
 * games, lists of positions or of actions. The contents decide the format; docs/record.md has the
 * forms. */
#pragma once

#include "src/record/pgn/pgn_read.h"

/* All zeros reads under the standard rules, without notices. */
typedef struct {
    RuleChoice rules; /* for games that name none */
    bool fixed_rules; /* refuse a game under other rules, and name the options to set */
    /* Do not replay PGN, lists and results: the actions are well formed but may be illegal, `game`
     * is NULL, and the FEN tag is as it was written, or absent for startpos. */
    bool unchecked;
    /* In a plain list each line is a game, unless one starts with a move of South's. */
    bool game_per_line;
    /* Hears of what is skipped or assumed, as one line that starts with the file's name. */
    void (*notice)(void *context, const char *message);
    void *context;
} ReadOptions;

/* One game, from a KFEN string, `startpos`, or a regular file of at most 16 MiB that holds no
 * other. An existing file wins over reading its path as a position. */
bool record_load(const char *source, ReadOptions options, GameRecord *record, Error *error);

/* One game, from text that holds no other. */
bool record_parse(Span text, ReadOptions options, GameRecord *record, Error *error);

/* Whether a source would be taken for a position, and not for the path of a file. */
bool record_source_is_position(const char *source);

/* INPUT_PGN includes plain lists, after which more PGN can follow. */
typedef enum { INPUT_PGN, INPUT_DOCUMENT, INPUT_RESULTS, INPUT_TRAINING } InputFormat;

/* Any number of games, one at a time, in flat memory. */
typedef struct {
    /* For reading. */
    InputFormat format;
    Quote name;          /* fit to show; empty for text that has none */
    int64_t game_number; /* of the last game read, good or bad, from 1 */
    size_t first_line;   /* of that game */

    /* Private. */
    ReadOptions options;
    bool is_argument; /* so a message names no line */
    bool single;      /* nor a game */
    bool told_encoding;
    LineReader stream;
    PgnReader pgn;
    Tags headers;      /* from lines such as "White: Ney" above the games */
    size_t fault_line; /* 0 where the message has its own */
} RecordReader;

/* `source` is as for record_load, a file of any size, a pipe, or "-" for standard input. NULL if it
 * cannot be opened, or is in no known format. */
RecordReader *record_reader_open(const char *source, ReadOptions options, Error *error);

/* The same for a path, whatever it looks like. */
RecordReader *record_reader_open_file(const char *path, ReadOptions options, Error *error);

/* The same for bytes in any encoding, which it copies. `name` is for messages, and may be NULL. */
RecordReader *record_reader_of_text(Span text, const char *name, ReadOptions options, Error *error);

/* The same for lines, whose reader it takes over. */
RecordReader *record_reader_of_lines(LineReader stream, const char *name, ReadOptions options,
                                     Error *error);

/* Takes NULL. */
void record_reader_close(RecordReader *reader);
void record_reader_release(RecordReader **reader);
#define RELEASE_RecordReader record_reader_release

typedef enum {
    READ_GAME,
    READ_BAD_GAME, /* the message names the file, the line and the game; the next can be read */
    READ_END,      /* after at least one game */
    READ_FAILED    /* the file holds no game, or cannot be read on */
} ReadStatus;

/* Replaces the record, which the caller destroys in any case. */
ReadStatus record_reader_next(RecordReader *reader, GameRecord *record, Error *error);

/* Passes over a game, good or bad, without playing it. False if there was none. */
bool record_reader_skip(RecordReader *reader);

/* Passes over the games before the one with this number. */
void record_reader_seek(RecordReader *reader, int64_t number);

/* What the file has held so far that no record keeps, such as "remarks or titles", or NULL. */
const char *record_reader_dropped(const RecordReader *reader);

/* Whether the path is that of a regular file whose first game is well formed. */
bool record_file_has_game(const char *path);
