/* The calls on files that differ between POSIX, Windows and WASI. Only src/platform includes this.
 * Each int result is 0 or an errno value, unless it is said to be a descriptor. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A descriptor, or -1 with errno set. `flags` are open's; subprocesses do not inherit it. */
int os_open(const char *path, int flags);

/* A descriptor, or -1 with errno set, of a file without a name on the folder's file system. */
int os_open_unnamed(const char *folder);

/* A second descriptor for the same stream, or -1 with errno set. */
int os_duplicate(int descriptor);

/* Gives such a file a name that is not taken. Only Linux can. */
int os_link_unnamed(int descriptor, const char *path);

/* Gives the open file the permissions of the one at `path`, if there is one. */
void os_copy_permissions(int descriptor, const char *path);

int os_sync(int descriptor);
int os_truncate(int descriptor, int64_t size);

/* Replaces the target in one step, and makes that survive a power cut. */
int os_rename(const char *from, const char *to);
int os_make_folder(const char *path);
bool os_is_same_file(const char *path, const char *other);

/* False if another holds the file's lock. It lasts until the descriptor is closed. */
bool os_try_lock(int descriptor);

/* Runs `work` with this thread's signals held back, and returns its result. */
int os_without_signals(int (*work)(void *context), void *context);
