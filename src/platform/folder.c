#include "src/platform/folder.h"

#include "src/base/text.h"
#include "src/platform/os.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

const char *file_base_name(const char *path) {
    for (const char *end; (end = strpbrk(path, FOLDER_SEPARATORS));)
        path = end + 1;
    return path;
}

char *file_absolute(const char *path) {
    if (file_is_absolute(path))
        return span_copy(span_of(path));
    SCOPED(char) *here = getcwd(NULL, 0);
    return here ? string_printf("%s/%s", here, path) : NULL;
}

bool file_is_same(const char *path, const char *other) {
    if (!path || !other)
        return false;
    FileKind kind = file_status(path).kind;
    if (kind != FILE_MISSING)
        return kind == FILE_REGULAR && os_is_same_file(path, other);
    SCOPED(char) *first = file_resolve(path);
    SCOPED(char) *second = file_resolve(other);
    return first && second && strcmp(first, second) == 0;
}

bool folder_create(const char *path, Error *error) {
    if (file_status(path).kind == FILE_FOLDER)
        return true;
    size_t name_offset = (size_t)(file_base_name(path) - path);
    SCOPED(char) *parent = name_offset > 1 ? span_copy((Span){path, name_offset - 1}) : NULL;
    bool ready = !parent || folder_create(parent, error);
    int code = ready ? os_make_folder(path) : 0;
    if (code && file_status(path).kind != FILE_FOLDER)
        return error_set_system(error, path, code == EEXIST ? ENOTDIR : code);
    return ready;
}

bool folder_list(const char *path, void (*visit)(void *context, const char *name), void *context,
                 Error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return error_set_system(error, path, errno);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name);
    closedir(folder);
    return true;
}
