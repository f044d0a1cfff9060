/* Starts an engine from the way that a user names it. */
#pragma once

#include "src/platform/subprocess.h"

/* All but the command may be NULL or 0. */
typedef struct {
    const char *command;   /* an existing file, spaces and all; or else words */
    const char *arguments; /* more words */
    const char *folder; /* where it runs; a program is looked for there, then here, then on PATH */
    const char *const *variables; /* "KEY=VALUE" each, on top of our own environment */
    size_t variable_count;
    bool pinned; /* as in SubprocessSpec */
    int processor;
} Launch;

/* NULL on failure. Without a command it starts the `marengo` beside this program, or on PATH. */
Subprocess *launch_start(const Launch *launch, Error *error);

/* An array of strings that ends with NULL, as exec takes them. Starts zeroed. */
typedef struct {
    char **items;
    size_t count;
} Argv;

/* Appends the words of a text. Blanks part them, 'single' and "double" quotes group them, and
 * outside single quotes a backslash escapes a blank, a quote or itself. Nothing is expanded. */
bool argv_split(Argv *argv, const char *text, Error *error);
void argv_destroy(Argv *argv);
#define RELEASE_Argv argv_destroy

/* Appends the words that launch_start would run. The first is a path if the program can be found.
 */
void launch_resolve(const Launch *launch, Argv *argv);

/* The regular file that the engine would find by this name, or NULL. The caller frees it. */
char *launch_find_file(const Launch *launch, const char *name);
