/* Folders and the names in them. Paths are UTF-8 on every system, and `/` always separates. */
#pragma once

#include "src/base/error.h"

#include <stdint.h>

#ifdef _WIN32
#define EXECUTABLE_SUFFIX ".exe"
#define FOLDER_SEPARATORS "/\\"
#define PATH_SEPARATOR ";"
#else
#define EXECUTABLE_SUFFIX ""
#define FOLDER_SEPARATORS "/"
#define PATH_SEPARATOR ":"
#endif

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;    /* links are followed; missing also if it cannot be reached */
    int64_t size;     /* in bytes */
    int64_t modified; /* in nanoseconds since 1970, as finely as the system knows it */
    bool executable;
} FileStatus;

FileStatus file_status(const char *path);

/* To a time as FileStatus has it. */
void file_set_modified(const char *path, int64_t modified);

/* Whether two paths lead to one regular file, or would once it is made. NULL leads nowhere. */
bool file_is_same(const char *path, const char *other);

/* What follows the last separator. */
const char *file_base_name(const char *path);

bool file_is_absolute(const char *path);

/* The caller frees these five. Each is NULL if there is no answer. */

/* Links and dots are kept. */
char *file_absolute(const char *path);
/* The file that writing to the path would make or replace, through links even if they dangle. */
char *file_resolve(const char *path);
char *folder_of_executable(void);
char *folder_home(void);
/* For saved games: $XDG_STATE_HOME/marengo, ~/.local/state/marengo or %LOCALAPPDATA%/marengo. It
 * may not exist yet. */
char *folder_state(void);

/* Makes the folder and any above it, for this user alone. It may exist already. */
bool folder_create(const char *path, Error *error);

/* Calls `visit` with each name but . and .., in no order. */
bool folder_list(const char *path, void (*visit)(void *context, const char *name), void *context,
                 Error *error);
