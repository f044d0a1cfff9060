#include "src/platform/spawn.h"

#include "src/platform/folder.h"

#include <errno.h>

#ifndef _WIN32
extern char **environ;
#endif

static int name_letter(char letter) {
#ifdef _WIN32
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' + 'A';
#endif
    return letter == '=' ? 0 : (unsigned char)letter;
}

/* On Windows names ignore case, and a program must get them in this order. */
static int compare_names(const char *a, const char *b) {
    for (; name_letter(*a) && name_letter(*a) == name_letter(*b); a++)
        b++;
    return name_letter(*a) - name_letter(*b);
}

static void add_unless_set(const char **environment, size_t *count, const char *setting) {
    size_t place = 0;
    while (place < *count && compare_names(environment[place], setting) < 0)
        place++;
    if (place < *count && !compare_names(environment[place], setting))
        return;
    memmove(&environment[place + 1], &environment[place], ((*count)++ - place) * sizeof setting);
    environment[place] = setting;
}

const char **environment_merge(const SubprocessSpec *spec) {
    size_t inherited = 0;
    while (environ && environ[inherited])
        inherited++;
    const char **merged = heap_zeroed(spec->variable_count + inherited + 1, sizeof *merged);
    size_t count = 0;
    for (size_t index = spec->variable_count; index--;)
        add_unless_set(merged, &count, spec->variables[index]);
    for (size_t index = 0; index < inherited; index++)
        add_unless_set(merged, &count, environ[index]);
    return merged;
}

Span write_queue_rest(const WriteQueue *queue) {
    return span_after(text_span(&queue->bytes), queue->sent);
}

void write_queue_take(WriteQueue *queue, size_t count) {
    queue->sent += count;
    if (queue->sent == queue->bytes.length) {
        text_clear(&queue->bytes);
        queue->sent = 0;
    }
}

void spawn_explain_failure(const char *program, int code, Error *error) {
    /* A script that names a missing interpreter gives ENOENT too. */
    if (code == ENOENT && file_status(program).kind == FILE_MISSING)
        error_set(error, "%s: no such program", quote_path(program).text);
    else
        error_set_system(error, program, code);
}
