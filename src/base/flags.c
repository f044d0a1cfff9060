#include "src/base/flags.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>

enum { FIRST_CODE = 256, HELP_COLUMN = 22, HELP_WIDTH = 80 };

/* Every program has these, after its own. */
enum { COMMON_FLAGS = 2 };
static const Flag COMMON[COMMON_FLAGS] = {{"help", .help = "show this text", .letter = 'h'},
                                          {"version", .help = "show the version"}};

/* Returns how many there are. */
static int list_flags(const CommandLine *command_line, Flag flags[MAX_FLAGS]) {
    int count = 0;
    for (; command_line->flags[count].name; count++)
        flags[count] = command_line->flags[count];
    assert(count + COMMON_FLAGS < MAX_FLAGS);
    memcpy(flags + count, COMMON, sizeof COMMON);
    return count + COMMON_FLAGS;
}

static void describe_for_getopt(const Flag *flags, int count, struct option *options,
                                char *letters) {
    *letters++ = ':';
    for (int index = 0; index < count; index++) {
        Flag flag = flags[index];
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

static bool store(const Flag *flag, const char *value, void *target, Error *error) {
    int64_t number = 0;
    if (flag->read)
        return flag->read(value, target, error) || error_prefix(error, "--%s: ", flag->name);
    if (flag->high && !flags_read_number(flag->name, value, flag->low, flag->high, &number, error))
        return error_prefix(error, "--");
    if (flag->value && !*value)
        return error_set(error, "--%s needs a value", flag->name);
    if (!flag->size)
        return true;
    if (!flag->value)
        *(bool *)target = true;
    else if (!flag->high)
        *(const char **)target = value;
    else if (flag->size == sizeof number)
        *(int64_t *)target = number;
    else
        *(int *)target = (int)number;
    return true;
}

static bool take_command(const CommandLine *command_line, Invocation *invocation, Error *error) {
    const char *name = invocation->command_name = *invocation->operands++;
    if (!name)
        return error_set(error, "name a command, one of: %s", command_line->commands);
    invocation->command = span_find(span_of(name), command_line->commands);
    if (invocation->command < 0)
        return error_set(error, "no such command: %s", quote(name).text);
    for (const Flag *flag = command_line->flags; flag->name; flag++)
        if (flag->commands && flags_given(invocation, flag->name) &&
            span_find(span_of(name), flag->commands) < 0)
            return error_set(error, "%s does not take --%s", name, flag->name);
    return true;
}

FlagsResult flags_parse(const CommandLine *command_line, char **arguments, void *options,
                        Error *error) {
    Flag flags[MAX_FLAGS];
    int flag_count = list_flags(command_line, flags);
    struct option known[MAX_FLAGS] = {{0}};
    char letters[2 * MAX_FLAGS] = "";
    describe_for_getopt(flags, flag_count, known, letters);
    Invocation invocation = {.flags = command_line->flags};
    int count = 0;
    while (arguments[count])
        count++;
    optind = 0; /* starts afresh */
    for (int code; (code = getopt_long(count, arguments, letters, known, NULL)) != -1;) {
        if (!is_accepted(code, arguments, error))
            return FLAGS_REFUSED;
        int index = 0;
        while (known[index].val != code)
            index++;
        if (index >= flag_count - COMMON_FLAGS)
            return code == 'h' ? FLAGS_HELP : FLAGS_VERSION;
        const Flag *flag = &flags[index];
        const char *value = flag->value ? optarg : NULL;
        if (flag->optional && !value && optind < count && arguments[optind][0] != '-')
            value = arguments[optind++];
        invocation.values[index] = value ? value : "";
        if (!store(flag, invocation.values[index], (char *)options + flag->offset, error))
            return FLAGS_REFUSED;
    }
    invocation.operands = arguments + (optind < count ? optind : count);
    if (command_line->commands && *invocation.operands && !strcmp(*invocation.operands, "help"))
        return FLAGS_HELP;
    bool sound = (!command_line->commands || take_command(command_line, &invocation, error)) &&
                 command_line->finish(options, &invocation, error);
    return sound ? FLAGS_READ : FLAGS_REFUSED;
}

bool flags_given(const Invocation *invocation, const char *name) {
    int index = 0;
    while (strcmp(invocation->flags[index].name, name) != 0)
        index++;
    return invocation->values[index];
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
    Flag flags[MAX_FLAGS];
    for (int index = 0, count = list_flags(command_line, flags); index < count; index++) {
        Flag flag = flags[index];
        char term[HELP_WIDTH];
        int length = flag.letter ? snprintf(term, sizeof term, "-%c, ", flag.letter) : 0;
        const char *gap = flag.value ? " " : "";
        snprintf(term + length, sizeof term - length, "--%s%s%s%s", flag.name,
                 flag.optional ? "[=" : gap, flag.value ? flag.value : "",
                 flag.optional ? "]" : "");
        write_entry(text, term, flag.help);
    }
    text_printf(text, "\n%s", command_line->outro);
}

bool flags_read_number(const char *what, const char *text, int64_t low, int64_t high,
                       int64_t *number, Error *error) {
    return number_parse(span_of(text), low, high, number) ||
           error_set(error, "%s must be a number from %" PRId64 " to %" PRId64 ", not '%s'", what,
                     low, high, quote(text).text);
}
