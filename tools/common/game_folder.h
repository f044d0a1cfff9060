/* The user's saved games: a PGN file for each, in one folder that the browser board and the
 * terminal game share. Any thread of any number of programs may use it at once. */
#pragma once

#include "src/record/io/save.h"

enum { GAME_ID_LENGTH = 16 };

typedef struct {
    char *path;
} GameFolder;

/* Changes whenever the game's file does. It is empty for a game that is not there. */
typedef struct {
    char text[GAME_ID_LENGTH + 1];
} Revision;

typedef struct {
    char id[GAME_ID_LENGTH + 1];
    int64_t modified; /* in nanoseconds since 1970 */
} FolderEntry;

/* All zeros is empty. */
typedef struct {
    FolderEntry *entries;
    size_t count, capacity;
} GameList;

void game_list_destroy(GameList *list);
#define RELEASE_GameList game_list_destroy

/* Makes the folder if it is missing. NULL is the user's usual one. Destroy it also after a failure.
 */
bool game_folder_init(GameFolder *games, const char *folder, Error *error);
void game_folder_destroy(GameFolder *games);

/* Fills an empty list, the latest first. */
bool game_folder_list(GameFolder *games, GameList *list, Error *error);

/* The calls below refuse any id but GAME_ID_LENGTH hexadecimal digits, so none names a path. */

bool game_folder_revision(GameFolder *games, const char *id, Revision *revision, Error *error);

/* Leaves the record and the revision empty if there is no such game. */
bool game_folder_load(GameFolder *games, const char *id, GameRecord *record, Revision *revision,
                      Error *error);

/* Replaces the game if its revision is still `known` or if it is gone, and gives the new revision.
 * If another has changed the game meanwhile, it writes nothing and leaves `revision` empty. */
bool game_folder_save(GameFolder *games, const char *id, const GameRecord *record,
                      const char *known, Revision *revision, Error *error);

bool game_folder_delete(GameFolder *games, const char *id, Error *error);

/* A game that a program keeps up to date in the folder. All zeros is one that is not there yet. */
typedef struct {
    char id[GAME_ID_LENGTH + 1];
    Revision revision;
} KeptGame;

/* For a program that cannot merge. If another has changed the game, or the save would drop a
 * comment of it, that game stays as it is, and this one gets an id of its own. */
bool game_folder_keep(GameFolder *games, KeptGame *kept, const GameRecord *record, Error *error);
