#include "tools/train/window.h"

#include "src/base/heap.h"
#include "src/platform/folder.h"

#include <math.h>
#include <stdio.h>

/* A file so many places behind the latest is drawn from half as much. */
static const double HALF_AGE = 20;

typedef struct {
    char *path;
    Quote name; /* fit for JSON */
    FileStatus status;
    int64_t fitted; /* bytes */
} GameFile;

typedef struct {
    const State *state;
    GameFile *files;
    int count;
    size_t capacity;
} Listing;

static void add_file(void *context, const char *name) {
    Listing *listing = context;
    size_t length = strlen(name);
    if (length < strlen(GAMES_SUFFIX) ||
        strcmp(name + length - strlen(GAMES_SUFFIX), GAMES_SUFFIX) != 0)
        return;
    GameFile file = {.path = state_path(listing->state, name), .name = quote_path(name)};
    file.status = file_status(file.path);
    file.fitted = json_integer_value(json_object_get(listing->state->fitted, file.name.text));
    file.fitted = file.fitted > 0 && file.fitted <= file.status.size
                      ? file.fitted
                      : 0; /* or it is another file */
    listing->files = array_reserve(listing->files, &listing->capacity, listing->count + 1,
                                   sizeof *listing->files);
    listing->files[listing->count++] = file;
}

static int newest_first(const void *a, const void *b) {
    const GameFile *first = a;
    const GameFile *second = b;
    int64_t later = second->status.modified - first->status.modified;
    return later ? (later > 0) - (later < 0) : strcmp(second->path, first->path);
}

static double weight_at(int age) {
    return HALF_AGE / (HALF_AGE + age);
}

/* The copies of an old game of the latest file, such that the old make up their share. */
static double old_copies(GameWindow window, const GameFile files[]) {
    double fresh = 0;
    double old = 1;
    for (int age = 0; age < window.files; age++) {
        fresh += (double)(files[age].status.size - files[age].fitted);
        old += weight_at(age) * (double)files[age].fitted;
    }
    return (window.reuse - 1) * fresh / old;
}

bool window_read(GameWindow window, State *state, Random *random, Corpus *corpus, Inventory *total,
                 Error *error) {
    Listing listing = {.state = state};
    bool listed = folder_list(state->folder, add_file, &listing, error);
    window.files = listed ? int_min(window.files, listing.count) : 0;
    if (window.files)
        qsort(listing.files, listing.count, sizeof *listing.files, newest_first);
    double copies = old_copies(window, listing.files);
    for (int age = 0; age < window.files; age++) {
        const GameFile *file = &listing.files[age];
        Selection selection = {file->fitted, fmin(copies * weight_at(age), 1), 1};
        Inventory inventory = {0};
        Error fault;
        /* A pipe might never end. */
        if (file->status.kind == FILE_REGULAR
                ? corpus_add(corpus, file->path, selection, random, &inventory, &fault)
                : error_set(&fault, "%s: not a regular file", quote_path(file->path).text)) {
            total->turns += inventory.turns;
            total->new_turns += inventory.new_turns;
        } else {
            fprintf(stderr, "%s; it is skipped\n", fault.message);
            inventory.bytes = file->status.size;
        }
        json_object_set_new(state->fitted, file->name.text, json_integer(inventory.bytes));
    }
    while (listing.count)
        free(listing.files[--listing.count].path);
    free(listing.files);
    return listed;
}
