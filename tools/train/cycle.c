#include "tools/train/cycle.h"

#include "src/base/heap.h"
#include "src/platform/folder.h"
#include "tools/train/calibrate.h"

#include <stdio.h>

#define SUFFIX ".games"

/* The files of games in a folder, whoever wrote them. */
typedef struct {
    const char *folder;
    char **paths;
    size_t count, capacity;
    bool failed;
} Listing;

static void add_file(void *context, const char *name) {
    Listing *listing = context;
    size_t length = strlen(name);
    if (length < strlen(SUFFIX) || strcmp(name + length - strlen(SUFFIX), SUFFIX) != 0)
        return;
    Text path = {0};
    text_printf(&path, "%s/%s", listing->folder, name);
    char **paths =
        array_reserve(listing->paths, &listing->capacity, listing->count + 1, sizeof *paths);
    listing->paths = paths ? paths : listing->paths;
    listing->failed |= !paths;
    if (listing->failed)
        text_destroy(&path);
    else
        listing->paths[listing->count++] = path.bytes;
}

static int newest_first(const void *a, const void *b) {
    const char *first = *(char *const *)a;
    const char *second = *(char *const *)b;
    int64_t later = file_status(second).modified - file_status(first).modified;
    return later ? (later > 0) - (later < 0) : strcmp(second, first);
}

static void listing_destroy(Listing *listing) {
    while (listing->count)
        free(listing->paths[--listing->count]);
    free(listing->paths);
}

static bool list_files(const char *folder, Listing *listing, Error *error) {
    *listing = (Listing){.folder = folder};
    if (!folder_list(folder, add_file, listing, error))
        return false;
    if (listing->count)
        qsort(listing->paths, listing->count, sizeof *listing->paths, newest_first);
    return !listing->failed || error_set(error, "out of memory");
}

/* Into a new file, whose number also seeds the games. */
static bool play(const Cycle *cycle, const Net *candidate, const Net *best, SelfPlayResult *result,
                 Error *error) {
    Text path = {0};
    SelfPlay settings = cycle->play;
    int number = 0;
    do {
        text_clear(&path);
        text_printf(&path, "%s/%llu-%05d" SUFFIX, cycle->folder,
                    (unsigned long long)cycle->play.seed, ++number);
    } while (file_status(path.bytes).kind != FILE_MISSING);
    settings.seed = random_mix(settings.seed) + (uint64_t)number;
    settings.net = candidate;
    settings.opponent = best;
    bool played = selfplay_run(&settings, path.bytes, result, error);
    text_destroy(&path);
    return played;
}

static bool fit(const Cycle *cycle, int generation, Net *candidate, Error *error) {
    Listing listing;
    bool fitted = list_files(cycle->folder, &listing, error);
    FitSettings settings = cycle->fit;
    settings.files = (FileList){listing.paths, int_min((int)listing.count, cycle->window)};
    settings.seed += listing.count;
    settings.is_new &= generation == 1;
    fitted = fitted && fit_net(candidate, &settings, error) &&
             calibrate_net(candidate, settings.files, error);
    listing_destroy(&listing);
    return fitted;
}

/* A candidate that loses is trained on, but the games go on to be against the best. */
static bool run_generation(const Cycle *cycle, int generation, Net *candidate, Net *best,
                           Error *error) {
    SelfPlayResult result = {0};
    if (!fit(cycle, generation, candidate, error) || !play(cycle, candidate, best, &result, error))
        return false;
    bool wins = result.wins > result.losses;
    fprintf(stderr, "generation %d: the new net won %d, drew %d and lost %d, and is %s\n",
            generation, result.wins, result.draws, result.losses, wins ? "kept" : "not kept");
    if (wins)
        *best = *candidate;
    return !wins || net_save(best, cycle->output, error);
}

bool cycle_run(const Cycle *cycle, Net *best, Error *error) {
    Net *candidate = net_create(error);
    bool going = candidate;
    if (going && cycle->generations) {
        *candidate = *best;
        SelfPlayResult result;
        going = folder_create(cycle->folder, error) && play(cycle, best, best, &result, error);
    }
    for (int generation = 1; going && generation <= cycle->generations; generation++)
        going = run_generation(cycle, generation, candidate, best, error);
    net_destroy(candidate);
    return going && net_save(best, cycle->output, error);
}
