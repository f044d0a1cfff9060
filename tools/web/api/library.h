/* The saved games: a PGN file for each, in one folder. Any thread may call these. */
#pragma once

#include "src/platform/thread.h"
#include "src/record/record.h"

enum { GAME_ID_LENGTH = 16 };

typedef struct {
    const char *folder; /* not owned */
    Mutex writing;
} Library;

/* Changes whenever the game's file does. It is empty for a game that is not there. */
typedef struct {
    char text[48];
} Revision;

typedef struct {
    char id[GAME_ID_LENGTH + 1];
    int64_t modified; /* in nanoseconds since 1970 */
} LibraryEntry;

/* Makes the folder if it is missing. On failure there is nothing to destroy. */
bool library_init(Library *library, const char *folder, Error *error);
void library_destroy(Library *library);

/* The latest first. The caller frees the entries, also after a failure. */
bool library_list(Library *library, LibraryEntry **entries, size_t *count, Error *error);

/* The calls below refuse any id but GAME_ID_LENGTH hexadecimal digits, so none names a path. */

/* Leaves the record and the revision empty if there is no such game. */
bool library_load(Library *library, const char *id, GameRecord *record, Revision *revision,
                  Error *error);

/* Replaces the game if its revision is still `known` or if it is gone, and gives the new revision.
 * If another has changed the game meanwhile, it writes nothing and leaves `revision` empty. */
bool library_save(Library *library, const char *id, const GameRecord *record, const char *known,
                  Revision *revision, Error *error);

bool library_delete(Library *library, const char *id, Error *error);
