#include "tests/support/scratch.h"

#include <check.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[PATH_MAX / 2];

void scratch_create(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/marengo café XXXXXX", parent && *parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
}

static int visit_files(bool remove_them) {
    DIR *listing = opendir(folder);
    ck_assert_ptr_nonnull(listing);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        count++;
        if (remove_them)
            unlink(scratch_path(entry->d_name).text);
    }
    closedir(listing);
    return count;
}

void scratch_remove(void) {
    visit_files(true);
    rmdir(folder);
}

int scratch_count(void) {
    return visit_files(false);
}

ScratchPath scratch_path(const char *name) {
    ScratchPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

ScratchPath scratch_write(const char *name, Span contents) {
    ScratchPath path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(contents.start, 1, contents.length, file), contents.length);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}
