/* How a user names an engine, and the program, arguments and environment that this comes to. */
#pragma once

#include "src/base/error.h"

#include <stdbool.h>
#include <stddef.h>

/* All but the command may be NULL or 0. */
typedef struct {
    const char *command;   /* an existing file, spaces and all; or else words */
    const char *arguments; /* more words */
    const char *folder; /* where it runs; a program is looked for there, then here, then on PATH */
    const char *const *variables; /* "KEY=VALUE" each, on top of our own environment */
    size_t variable_count;
} Launch;

/* An array of strings that ends with NULL, as exec takes them. Starts zeroed. */
typedef struct {
    char **items;
    size_t count;
} Words;

/* Appends the words of a text. Blanks part them, 'single' and "double" quotes group them, and
 * outside single quotes a backslash escapes a blank, a quote or a backslash. Nothing is expanded.
 */
bool words_split(Words *words, const char *text, Error *error);
void words_destroy(Words *words);

/* All that exec needs, worked out beforehand, since a forked child may not allocate. */
typedef struct {
    char *path; /* absolute */
    Words arguments, environment;
    const char *folder; /* the launch's */
} Program;

/* On failure there is nothing to destroy. */
bool program_init(Program *program, const Launch *launch, Error *error);
void program_destroy(Program *program);

/* The command for when the user names no engine: the absolute path of the `marengo` beside this
 * executable, or else of the one on PATH. The caller frees it. NULL if there is neither. */
char *launch_default_engine(Error *error);
