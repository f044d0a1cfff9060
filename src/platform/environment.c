#include "src/platform/environment.h"

#include <stdlib.h>

#ifndef _WIN32
extern char **environ;
#endif

static void add_unless_set(const char **environment, const char *setting) {
    for (; *environment; environment++)
        if (strncmp(*environment, setting, strcspn(setting, "=") + 1) == 0)
            return;
    *environment = setting;
}

const char **environment_merge(const SubprocessSpec *spec) {
    size_t inherited = 0;
    while (environ && environ[inherited])
        inherited++;
    const char **merged = heap_zeroed(spec->variable_count + inherited + 1, sizeof *merged);
    for (size_t index = spec->variable_count; index--;)
        add_unless_set(merged, spec->variables[index]);
    for (size_t index = 0; index < inherited; index++)
        add_unless_set(merged, environ[index]);
    return merged;
}
