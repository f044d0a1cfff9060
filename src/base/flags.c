#include "src/base/flags.h"

#include "src/base/number.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>

enum { MAX_FLAGS = 64, FIRST_CODE = 256, HELP_COLUMN = 22, HELP_WIDTH = 80 };

/* The program's own flags, then the two that all have. */
static Flag flag_at(const CommandLine *command_line, int index) {
    static const Flag common[] = {{.name = "help", .help = "show this text", .letter = 'h'},
                                  {.name = "version", .help = "show the version"}};
    int own = command_line->flag_count;
    return index < own ? command_line->flags[index] : common[index - own];
}

static void describe_for_getopt(const CommandLine *command_line, struct option *options,
                                char *letters) {
    assert(command_line->flag_count + 2 < MAX_FLAGS);
    *letters++ = ':';
    for (int index = 0; index < command_line->flag_count + 2; index++) {
        Flag flag = flag_at(command_line, index);
        int value = flag.optional ? optional_argument : required_argument;
        options[index] = (struct option){flag.name, flag.value ? value : no_argument, NULL,
                                         flag.letter ? flag.letter : FIRST_CODE + index};
        if (flag.letter)
            *letters++ = flag.letter;
        if (flag.letter && flag.value)
            *letters++ = ':';
    }
}

/* `flag` is what getopt_long returned. */
static bool is_accepted(int flag, char **arguments, Error *error) {
    const char *word = arguments[optind - 1];
    if (flag == ':')
        return error_set(error, "%s needs a value", quote(word).text);
    if (flag != '?')
        return true;
    char letter[] = {'-', (char)optopt, 0};
    bool is_short = optopt && strncmp(word, "--", 2) != 0;
    return error_set(error, "no such option: %s", quote(is_short ? letter : word).text);
}

FlagsResult flags_parse(const CommandLine *command_line, char **arguments, FlagReader *reader,
                        void *context, char ***operands, Error *error) {
    struct option options[MAX_FLAGS] = {{0}};
    char letters[2 * MAX_FLAGS] = "";
    describe_for_getopt(command_line, options, letters);
    int count = 0;
    while (arguments[count])
        count++;
    optind = 0; /* starts afresh */
    for (int code; (code = getopt_long(count, arguments, letters, options, NULL)) != -1;) {
        if (!is_accepted(code, arguments, error))
            return FLAGS_REFUSED;
        int index = 0;
        while (options[index].val != code)
            index++;
        if (index >= command_line->flag_count)
            return code == 'h' ? FLAGS_HELP : FLAGS_VERSION;
        const Flag *flag = &command_line->flags[index];
        const char *value = flag->value ? optarg : NULL;
        if (flag->optional && !value && optind < count && arguments[optind][0] != '-')
            value = arguments[optind++];
        if (reader(context, index, value, error))
            continue;
        if (strncmp(error->message, "--", 2) != 0)
            error_prefix(error, "--%s: ", flag->name);
        return FLAGS_REFUSED;
    }
    *operands = arguments + (optind < count ? optind : count);
    return FLAGS_READ;
}

static void write_entry(Text *text, const char *term, const char *help) {
    text_printf(text, "  %-*s", HELP_COLUMN - 3, term);
    size_t column = strlen(term) > HELP_COLUMN - 4 ? HELP_WIDTH : HELP_COLUMN - 1;
    Span rest = span_of(help);
    for (Span word; span_next_word(&rest, " ", &word); column += 1 + word.length) {
        if (column + 1 + word.length > HELP_WIDTH) {
            text_printf(text, "\n%*s", HELP_COLUMN - 1, "");
            column = HELP_COLUMN - 1;
        }
        text_append_char(text, ' ');
        text_append_span(text, word);
    }
    text_append_char(text, '\n');
}

void flags_write_help(Text *text, const CommandLine *command_line) {
    text_printf(text, "%s\nOptions:\n", command_line->intro);
    for (int index = 0; index < command_line->flag_count + 2; index++) {
        Flag flag = flag_at(command_line, index);
        char term[HELP_WIDTH];
        int length = flag.letter ? snprintf(term, sizeof term, "-%c, ", flag.letter) : 0;
        const char *gap = flag.value ? " " : "";
        snprintf(term + length, sizeof term - length, "--%s%s%s%s", flag.name,
                 flag.optional ? "[=" : gap, flag.value ? flag.value : "",
                 flag.optional ? "]" : "");
        write_entry(text, term, flag.help);
    }
    if (command_line->outro)
        text_printf(text, "\n%s", command_line->outro);
}

bool flags_read_number(const char *what, const char *text, int low, int high, int *number,
                       Error *error) {
    int64_t value = 0;
    if (!number_parse(span_of(text), low, high, &value))
        return error_set(error, "%s must be a number from %d to %d, not '%s'", what, low, high,
                         quote(text).text);
    *number = (int)value;
    return true;
}
