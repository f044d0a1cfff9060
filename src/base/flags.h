/* A program's command line as one table. getopt_long and --help come from it, and the build makes
 * the man page from --help. */
#pragma once

#include "src/base/text.h"

#include <stdint.h>

enum { MAX_FLAGS = 32 };

/* Reads `text` into `*target`. On failure the message says what was expected. */
typedef bool ValueReader(const char *text, void *target, Error *error);

/* A member of a program's options. */
#define FLAG_SETS(type, member)                                                                    \
    .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

/* A flag without a value sets a bool. One with a range sets an int or an int64_t. Any other keeps
 * its text, which may not be empty, unless it has a reader. */
typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help, such as FILE; NULL if the flag takes none */
    const char *help;  /* on one line; it is wrapped for printing */
    size_t offset, size;
    int64_t low, high;
    ValueReader *read;    /* without a member, its target is the options themselves */
    const char *commands; /* that take it, parted by spaces; NULL for all */
    char letter;          /* of a short form, or 0 */
    bool optional;        /* the value may be left out, and is then empty */
} Flag;

/* What a command line held. */
typedef struct {
    const Flag *flags;
    const char *values[MAX_FLAGS]; /* of each flag; NULL if it was not given */
    const char *command_name;
    int command;     /* its index */
    char **operands; /* after the command; they end with NULL */
} Invocation;

bool flags_given(const Invocation *invocation, const char *name);

/* In `intro` and `outro`, lines of up to 80 columns are printed as they are. For the man page:
 * start with "Usage: " lines; a line at the margin that ends in a colon is a heading; an entry is
 * "  TERM  text", with further lines indented deeper; "Exit status: ..." is a section. */
typedef struct {
    const char *intro;
    const Flag *flags; /* they end with {0}; --help and --version are added */
    const char *outro;
    const char *commands; /* one of which is the first operand, parted by spaces; or NULL */
    /* Takes the operands, and checks the flags against each other. */
    bool (*finish)(void *options, const Invocation *invocation, Error *error);
} CommandLine;

typedef enum { FLAGS_READ, FLAGS_HELP, FLAGS_VERSION, FLAGS_REFUSED } FlagsResult;

/* Flags may stand anywhere among the operands. The options hold their defaults. */
FlagsResult flags_parse(const CommandLine *command_line, char **arguments, void *options,
                        Error *error);

void flags_write_help(Text *text, const CommandLine *command_line);

/* `what` names the number in the message. */
bool flags_read_number(const char *what, const char *text, int64_t low, int64_t high,
                       int64_t *number, Error *error);
