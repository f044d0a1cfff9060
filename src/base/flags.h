/* A program's command line as one table. getopt_long and --help come from it, and the build makes
 * the man page from --help. */
#pragma once

#include "src/base/text.h"

#include <stdint.h>

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help, such as FILE; NULL if the flag takes none */
    const char *help;  /* on one line; it is wrapped for printing */
    char letter;       /* of a short form, or 0 */
    bool optional;     /* the value may be left out */
} Flag;

/* In `intro` and `outro`, lines of up to 80 columns are printed as they are. For the man page:
 * start with "Usage: " lines; a line at the margin that ends in a colon is a heading; an entry is
 * "  TERM  text", with further lines indented deeper; "Exit status: ..." is a section. */
typedef struct {
    const char *intro;
    const Flag *flags; /* --help and --version are added */
    int flag_count;
    const char *outro; /* may be NULL */
} CommandLine;

/* Takes the flag with that index in the table. `value` is NULL if none was given. A failure's
 * message gets "--NAME: " before it, unless it starts with dashes. */
typedef bool FlagReader(void *context, int flag, const char *value, Error *error);

typedef enum { FLAGS_READ, FLAGS_HELP, FLAGS_VERSION, FLAGS_REFUSED } FlagsResult;

/* Flags may stand anywhere among the operands, which are then left in `*operands`, ending with
 * NULL. */
FlagsResult flags_parse(const CommandLine *command_line, char **arguments, FlagReader *reader,
                        void *context, char ***operands, Error *error);

void flags_write_help(Text *text, const CommandLine *command_line);

/* `what` is the flag's name, for the message. */
bool flags_read_number(const char *what, const char *text, int low, int high, int *number,
                       Error *error);
