#include "tools/common/launch.h"

#include "src/base/text.h"
#include "src/platform/folder.h"

#include <stdlib.h>

static const char BLANKS[] = " \t\r\n";

static void argv_add(Argv *argv, const char *word) {
    argv->items = heap_resize(argv->items, argv->count + 2, sizeof *argv->items);
    argv->items[argv->count++] = span_copy(span_of(word));
    argv->items[argv->count] = NULL;
}

void argv_destroy(Argv *argv) {
    for (size_t index = 0; index < argv->count; index++)
        free(argv->items[index]);
    free(argv->items);
    *argv = (Argv){0};
}

static bool is_escape(const char *at, char open_quote) {
    const char *escapable = open_quote ? "\"\\" : "\"\\' \t";
    return *at == '\\' && open_quote != '\'' && at[1] && strchr(escapable, at[1]);
}

/* Returns where the word ends, or NULL if a quote is left open. */
static const char *read_word(const char *at, Text *word) {
    char open_quote = 0;
    for (; *at && (open_quote || !strchr(BLANKS, *at)); at++) {
        if (is_escape(at, open_quote))
            text_append_char(word, *++at);
        else if (*at == open_quote)
            open_quote = 0;
        else if (!open_quote && (*at == '"' || *at == '\''))
            open_quote = *at;
        else
            text_append_char(word, *at);
    }
    return open_quote ? NULL : at;
}

bool argv_split(Argv *argv, const char *text, Error *error) {
    for (const char *at = text + strspn(text, BLANKS); *at; at += strspn(at, BLANKS)) {
        SCOPED(Text) word = {0};
        at = read_word(at, &word);
        argv_add(argv, text_string(&word));
        if (!at)
            return error_set(error, "a quote is not closed in: %s", quote(text).text);
    }
    return true;
}

/* The absolute path of a regular file, or NULL. Links are kept: a program may go by its name. */
static char *find_in(const char *folder, const char *name, bool executable) {
    SCOPED(char) *joined =
        folder && !file_is_absolute(name) ? string_printf("%s/%s", folder, name) : NULL;
    FileStatus status = file_status(joined ? joined : name);
    bool found = status.kind == FILE_REGULAR && (status.executable || !executable);
    return found ? file_absolute(joined ? joined : name) : NULL;
}

static char *find_file(const char *folder, const char *name, bool executable) {
    char *path = folder ? find_in(folder, name, executable) : NULL;
    return path ? path : find_in(NULL, name, executable);
}

static void add_default_engine(Argv *argv) {
    SCOPED(char) *folder = folder_of_executable();
    SCOPED(char) *path = folder ? find_in(folder, "marengo" EXECUTABLE_SUFFIX, true) : NULL;
    argv_add(argv, path ? path : "marengo");
}

/* A name that is no file's is left to be found on PATH. */
static bool add_command(Argv *argv, const char *command, const char *folder, Error *error) {
    char *path = find_file(folder, command, false);
    if (path)
        argv_add(argv, path);
    else if (!argv_split(argv, command, error))
        return false;
    if (!argv->count)
        return error_set(error, "the engine's command is empty");
    char *name = argv->items[0];
    path = path ? path : find_file(folder, name, !strpbrk(name, FOLDER_SEPARATORS));
    if (path) {
        argv->items[0] = path;
        free(name);
    }
    return true;
}

static char *find_on_path(const char *name) {
    const char *folders = getenv("PATH");
    char *path = NULL;
    for (Span rest = span_of(folders ? folders : ""), folder;
         !path && span_next_word(&rest, PATH_SEPARATOR, &folder);) {
        SCOPED(char) *joined =
            string_printf("%.*s/%s" EXECUTABLE_SUFFIX, (int)folder.length, folder.start, name);
        path = find_in(NULL, joined, true);
    }
    return path;
}

static bool resolve(const Launch *launch, const char *folder, Argv *argv, Error *error) {
    if (!launch->command)
        add_default_engine(argv);
    return (!launch->command || add_command(argv, launch->command, folder, error)) &&
           (!launch->arguments || argv_split(argv, launch->arguments, error));
}

static const char *folder_of(const Launch *launch) {
    return launch->folder && *launch->folder ? launch->folder : NULL;
}

void launch_resolve(const Launch *launch, Argv *argv) {
    resolve(launch, folder_of(launch), argv, &(Error){0});
    char *path = argv->count && !file_is_absolute(*argv->items) ? find_on_path(*argv->items) : NULL;
    if (path) {
        free(*argv->items);
        *argv->items = path;
    }
}

char *launch_find_file(const Launch *launch, const char *name) {
    return find_in(folder_of(launch), name, false);
}

Subprocess *launch_start(const Launch *launch, Error *error) {
    const char *folder = folder_of(launch);
    if (folder && file_status(folder).kind != FILE_FOLDER) {
        error_set(error, "%s: no such folder", quote_path(folder).text);
        return NULL;
    }
    SCOPED(Argv) argv = {0};
    Subprocess *process = NULL;
    if (resolve(launch, folder, &argv, error))
        process = subprocess_start(&(SubprocessSpec){(const char *const *)argv.items, folder,
                                                     launch->variables, launch->variable_count,
                                                     launch->pinned, launch->processor},
                                   error);
    if (!process && !launch->command)
        error_set(error, "%s; name an engine with --engine", error->message);
    return process;
}
