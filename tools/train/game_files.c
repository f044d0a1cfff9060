#include "tools/train/game_files.h"

#include "src/platform/file.h"
#include "src/platform/folder.h"

#include <stdio.h>

enum { OPEN_FILES = 32 };

typedef struct {
    const char *path;
    int descriptor;
    bool drained, has_games, in_damage;
    int64_t left; /* bytes, as far as known */
    size_t filled;
    char bytes[MAX_GAME_BYTES];
} GameFile;

struct GameFiles {
    Random random;
    int64_t total_bytes, taken_bytes;
    int damaged;
    bool failed;
    Error error;
    int open_count, waiting_count;
    GameFile open[OPEN_FILES];
    const char *waiting[];
};

GameFiles *game_files_open(FileList list, uint64_t seed) {
    GameFiles *files = calloc(1, sizeof *files + list.count * sizeof *files->waiting);
    for (int index = 0; files && index < list.count; index++) {
        files->random.state = seed;
        files->waiting[files->waiting_count++] = list.paths[index];
        files->total_bytes += file_status(list.paths[index]).size;
    }
    return files;
}

static bool open_more(GameFiles *files) {
    while (files->waiting_count && files->open_count < OPEN_FILES) {
        const char **path = &files->waiting[random_below(&files->random, files->waiting_count)];
        int descriptor = file_open(*path, &files->error);
        if (descriptor < 0)
            return false;
        files->open[files->open_count++] =
            (GameFile){.path = *path, .descriptor = descriptor, .left = file_status(*path).size};
        *path = files->waiting[--files->waiting_count];
    }
    return true;
}

/* In proportion to what is left of each, so that they all end together. */
static GameFile *choose_file(GameFiles *files) {
    uint64_t total = 0;
    GameFile *chosen = files->open;
    for (GameFile *file = files->open; file < files->open + files->open_count; file++) {
        uint64_t weight = file->left > 0 ? (uint64_t)file->left : 1;
        total += weight;
        chosen = random_next(&files->random) % total < weight ? file : chosen;
    }
    return chosen;
}

static bool refill(GameFile *file, Error *error) {
    while (!file->drained && file->filled < MAX_GAME_BYTES) {
        ptrdiff_t count = stream_read(file->descriptor, file->bytes + file->filled,
                                      MAX_GAME_BYTES - file->filled);
        if (count < 0)
            return error_set_system(error, file->path, (int)-count);
        file->filled += (size_t)count;
        file->drained = count == 0;
    }
    return true;
}

/* Sets `found` if the file's next record is a game. */
static bool advance(GameFiles *files, GameFile *file, PlayedGame *game, bool *found) {
    if (!refill(file, &files->error))
        return false;
    if (!file->filled) {
        if (file->in_damage && !file->has_games)
            return error_set(&files->error, "%s: not a file of self-play games",
                             quote_path(file->path).text);
        stream_close(file->descriptor);
        *file = files->open[--files->open_count];
        return true;
    }
    Span rest = {file->bytes, file->filled};
    GameStatus status = games_take(&rest, game);
    files->taken_bytes += rest.start - file->bytes;
    file->left -= rest.start - file->bytes;
    file->filled = rest.length;
    memmove(file->bytes, rest.start, rest.length);
    files->damaged += status == GAME_DAMAGED && !file->in_damage;
    file->in_damage = status == GAME_DAMAGED;
    file->has_games |= *found = status == GAME_READ;
    return status != GAME_NEWER || error_set(&files->error, "%s: games of a later version than %d",
                                             quote_path(file->path).text, GAMES_VERSION);
}

bool game_files_next(GameFiles *files, PlayedGame *game) {
    bool found = false;
    while (files && !found && !files->failed && files->waiting_count + files->open_count)
        files->failed = !open_more(files) || !advance(files, choose_file(files), game, &found);
    return found;
}

double game_files_progress(const GameFiles *files) {
    return files->taken_bytes < files->total_bytes
               ? (double)files->taken_bytes / (double)files->total_bytes
               : 1;
}

bool game_files_close(GameFiles *files, Error *error) {
    if (!files)
        return error_set(error, "out of memory");
    bool sound = !files->failed;
    if (!sound)
        *error = files->error;
    else if (files->damaged)
        fprintf(stderr, "%d damaged record%s left out\n", files->damaged, plural(files->damaged));
    while (files->open_count)
        stream_close(files->open[--files->open_count].descriptor);
    free(files);
    return sound;
}
