#include "tools/common/launch.h"

#include "src/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ;

static const char BLANKS[] = " \t\r\n";

static bool words_add(Words *words, const char *word, Error *error) {
    char **grown = realloc(words->items, (words->count + 2) * sizeof *grown);
    if (!grown)
        return error_set(error, "out of memory");
    words->items = grown;
    grown[words->count] = strdup(word);
    if (!grown[words->count])
        return error_set(error, "out of memory");
    grown[++words->count] = NULL;
    return true;
}

void words_destroy(Words *words) {
    for (size_t index = 0; index < words->count; index++)
        free(words->items[index]);
    free(words->items);
    *words = (Words){0};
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

bool words_split(Words *words, const char *text, Error *error) {
    for (const char *at = text + strspn(text, BLANKS); *at; at += strspn(at, BLANKS)) {
        Text word = {0};
        at = read_word(at, &word);
        bool added = false;
        if (!at)
            error_set(error, "a quote is not closed in: %s", quote(text).text);
        else if (word.failed)
            error_set(error, "out of memory");
        else
            added = words_add(words, text_string(&word), error);
        text_destroy(&word);
        if (!added || !at)
            return false;
    }
    return true;
}

/* The absolute path of a regular file, or NULL. Links are kept: a program may go by its name. */
static char *find_in(Span folder, const char *name, int permission) {
    Text path = {0};
    if (name[0] != '/') {
        if (!folder.length || folder.start[0] != '/') {
            char *here = realpath(".", NULL);
            text_printf(&path, "%s/", here ? here : ".");
            free(here);
        }
        if (folder.length)
            text_printf(&path, "%.*s/", (int)folder.length, folder.start);
    }
    text_append(&path, name);
    struct stat status;
    if (path.failed || stat(path.bytes, &status) || !S_ISREG(status.st_mode) ||
        access(path.bytes, permission))
        text_destroy(&path);
    return path.bytes;
}

static char *find_file(const Launch *launch, const char *name, int permission) {
    char *path = launch->folder ? find_in(span_of(launch->folder), name, permission) : NULL;
    return path ? path : find_in(span_of(""), name, permission);
}

/* The place of the variable that a "KEY=..." sets, or NULL. */
static char **find_variable(const Words *environment, const char *setting) {
    for (size_t index = 0; index < environment->count; index++)
        if (!strncmp(environment->items[index], setting, strcspn(setting, "=") + 1))
            return &environment->items[index];
    return NULL;
}

static char *find_on_path(const Words *environment, const char *name) {
    char **variable = find_variable(environment, "PATH=");
    Span folders = span_of(variable ? *variable + strlen("PATH=") : "/usr/bin:/bin");
    char *path = NULL;
    for (Span folder; !path && span_next_field(&folders, ':', &folder);)
        path = find_in(folder, name, X_OK);
    return path;
}

static bool inherit(Words *environment, const char *setting, Error *error) {
    return find_variable(environment, setting) || words_add(environment, setting, error);
}

/* Of two settings of a variable, the launch's beats ours, and the later beats the earlier. */
static bool build_environment(Words *environment, const Launch *launch, Error *error) {
    for (size_t index = launch->variable_count; index--;) {
        const char *setting = launch->variables[index];
        if (setting[0] == '=' || !strchr(setting, '='))
            return error_set(error, "a variable must be KEY=VALUE: %s", quote(setting).text);
        if (!inherit(environment, setting, error))
            return false;
    }
    for (char **setting = environ; setting && *setting; setting++)
        if (!inherit(environment, *setting, error))
            return false;
    return true;
}

static bool check_folder(const char *folder, Error *error) {
    struct stat status;
    if (stat(folder, &status))
        return error_set_system(error, folder, errno);
    return S_ISDIR(status.st_mode) || error_set_system(error, folder, ENOTDIR);
}

static bool find_program(Program *program, const Launch *launch, Error *error) {
    program->path = find_file(launch, launch->command, F_OK);
    if (program->path)
        return words_add(&program->arguments, program->path, error);
    if (!words_split(&program->arguments, launch->command, error))
        return false;
    if (!program->arguments.count)
        return error_set(error, "the engine's command is empty");
    char **name = &program->arguments.items[0];
    bool bare = !strchr(*name, '/');
    program->path = find_file(launch, *name, bare ? X_OK : F_OK);
    if (!program->path && bare)
        program->path = find_on_path(&program->environment, *name);
    if (!program->path)
        return error_set(error, "%s: no such program", quote_path(*name).text);
    /* Programs find their own files by this name, which may mean nothing in their folder. */
    char *full_name = strdup(program->path);
    if (!full_name)
        return error_set(error, "out of memory");
    free(*name);
    *name = full_name;
    return true;
}

bool program_init(Program *program, const Launch *launch, Error *error) {
    *program = (Program){.folder = launch->folder && *launch->folder ? launch->folder : NULL};
    bool ready = (!program->folder || check_folder(program->folder, error)) &&
                 build_environment(&program->environment, launch, error) &&
                 find_program(program, launch, error) &&
                 (!launch->arguments || words_split(&program->arguments, launch->arguments, error));
    if (!ready)
        program_destroy(program);
    return ready;
}

void program_destroy(Program *program) {
    free(program->path);
    words_destroy(&program->arguments);
    words_destroy(&program->environment);
    *program = (Program){0};
}

char *launch_default_engine(Error *error) {
    static const char name[] = "marengo";
    char *self = realpath("/proc/self/exe", NULL);
    char *path = NULL;
    if (self)
        path = find_in((Span){self, (size_t)(strrchr(self, '/') - self) + 1}, name, X_OK);
    free(self);
    Words environment = {0};
    if (!path && build_environment(&environment, &(Launch){0}, error))
        path = find_on_path(&environment, name);
    words_destroy(&environment);
    if (!path)
        error_set(error, "there is no marengo beside this program or on PATH; name an engine "
                         "with --engine");
    return path;
}
