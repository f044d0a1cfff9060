/* The one rule for replacing a file with games: a save never destroys what it did not load.
 *
 * Each game in the file must be among those that are saved, in the same order, and at least as
 * long. It must keep its tags, comments, glyphs, variations, scores and times. A file with remarks
 * or titles, a match's results and one that cannot be read are never replaced, since no save brings
 * them back. All else is refused, with the file untouched, unless the user asked to overwrite. */
#pragma once

#include "src/platform/file_writer.h"
#include "src/record/io/writer.h"

/* The contents of the files that a program has loaded or saved. All zeros is empty. */
typedef struct {
    uint64_t *fingerprints;
    size_t count, capacity;
} SeenFiles;

/* Call it after loading a file. It ignores a path that is no file's. */
void seen_files_add(SeenFiles *seen, const char *path);
void seen_files_destroy(SeenFiles *seen);

/* All zeros is the plain rule. */
typedef struct {
    bool overwrite; /* the user asked for it, so nothing is checked */
    /* May be NULL. A file that is still as the program saw it, and holds one game without comments,
     * glyphs or variations, may give way to any game: that is an undo or a new game. Each save adds
     * its own file. */
    SeenFiles *seen;
    bool edited;      /* the user has edited the file's one game, and may have taken anything out */
    bool reviewed;    /* a new review stands in for the scores and the marks of an earlier one */
    RuleChoice rules; /* of the games that name none */
} SaveOptions;

typedef enum {
    SAVE_DONE,
    SAVE_REFUSED, /* "FILE holds comments, which would be lost"; add how to overwrite */
    SAVE_FAILED
} SaveStatus;

/* Replaces a file with the record, all at once or not at all. `options.rules` are the record's. */
SaveStatus record_save(const char *path, const GameRecord *record, RecordFormat format,
                       SaveOptions options, Error *error);

/* The same for any number of games, which record_write and file_writer_drain have put in a writer.
 * It takes the place of file_writer_commit. */
SaveStatus record_commit(FileWriter *writer, SaveOptions options, Error *error);

/* Whether the games of the file at `source` could replace those at `path`. It tells before long
 * work what record_commit would tell after it. */
bool record_check_save(const char *path, const char *source, SaveOptions options, Error *error);
