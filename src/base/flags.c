#include "src/base/flags.h"

#include "src/base/number.h"

#include <getopt.h>

bool flags_accept(int flag, char **arguments, Error *error) {
    const char *word = arguments[optind - 1];
    if (flag == ':')
        return error_set(error, "%s needs a value", quote(word).text);
    if (flag != '?')
        return true;
    char letter[] = {'-', (char)optopt, 0};
    bool is_short = optopt && strncmp(word, "--", 2) != 0;
    return error_set(error, "no such option: %s", quote(is_short ? letter : word).text);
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
