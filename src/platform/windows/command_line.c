#include "src/platform/windows/command_line.h"

/* Backslashes are doubled only before a quotation mark, the closing one included. */
static void append_quoted(Text *line, const char *word) {
    text_append_char(line, '"');
    for (; *word; word++) {
        char after_run = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after_run == '"' || !after_run)))
            text_append_char(line, '\\');
        text_append_char(line, *word);
    }
    text_append_char(line, '"');
}

void command_line_join(Text *line, const char *const *arguments) {
    for (const char *const *word = arguments; *word; word++) {
        text_append(line, word == arguments ? "" : " ");
        append_quoted(line, *word);
    }
}
