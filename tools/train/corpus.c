#include "tools/train/corpus.h"

#include "src/base/heap.h"
#include "src/platform/file.h"

#include <stdio.h>

typedef struct {
    int descriptor;
    bool drained;
    Span rest; /* of the buffer */
    char buffer[8 * MAX_GAME_BYTES];
} Input;

/* Returns 0 or an errno value. */
static int refill(Input *input) {
    if (input->drained || input->rest.length >= MAX_GAME_BYTES)
        return 0;
    size_t filled = input->rest.length;
    memmove(input->buffer, input->rest.start, filled);
    while (!input->drained && filled < sizeof input->buffer) {
        ptrdiff_t count =
            stream_read(input->descriptor, input->buffer + filled, sizeof input->buffer - filled);
        if (count < 0)
            return (int)-count;
        filled += (size_t)count;
        input->drained = count == 0;
    }
    input->rest = (Span){input->buffer, filled};
    return 0;
}

static void add_record(Corpus *corpus, Span record, double mean_copies, Random *random) {
    enum { GRAIN = 1 << 20 };
    size_t copies = (size_t)(mean_copies + (double)random_below(random, GRAIN) / GRAIN);
    if (!copies)
        return;
    corpus->starts = array_reserve(corpus->starts, &corpus->capacity, corpus->count + copies,
                                   sizeof *corpus->starts);
    while (copies--)
        corpus->starts[corpus->count++] = corpus->bytes.length;
    text_append_span(&corpus->bytes, record);
}

static bool add_input(Corpus *corpus, Input *input, const char *path, Selection selection,
                      Random *random, Inventory *inventory, Error *error) {
    enum { MOST_NOISE = 16 * MEBIBYTE }; /* before a first game; a device might never end */
    int64_t offset = 0;
    int damaged = 0;
    int failure = 0;
    for (GameStatus status = GAME_READ; !(failure = refill(input)) && input->rest.length &&
                                        (inventory->bytes || offset < MOST_NOISE);) {
        PlayedGame game;
        Span record = input->rest;
        bool in_damage = status == GAME_DAMAGED;
        status = games_take(&input->rest, &game);
        record.length -= input->rest.length;
        offset += (int64_t)record.length;
        damaged += status == GAME_DAMAGED && !in_damage;
        if (status == GAME_NEWER)
            return error_set(error, "%s: games of a later version than %d", quote_path(path).text,
                             GAMES_VERSION);
        if (status == GAME_DAMAGED)
            continue;
        bool is_new = offset > selection.old_bytes;
        add_record(corpus, record, is_new ? selection.new_copies : selection.old_copies, random);
        inventory->bytes = offset;
        inventory->turns += game.count;
        inventory->new_turns += is_new ? game.count : 0;
        inventory->games += game.kind != GAME_BRANCH;
    }
    if (failure)
        return error_set_system(error, path, failure);
    if (damaged && !inventory->bytes)
        return error_set(error, "%s: not a file of self-play games", quote_path(path).text);
    if (damaged)
        fprintf(stderr, "%s: %d damaged record%s left out\n", quote_path(path).text, damaged,
                plural(damaged));
    return true;
}

bool corpus_add(Corpus *corpus, const char *path, Selection selection, Random *random,
                Inventory *inventory, Error *error) {
    *inventory = (Inventory){0};
    Input input = {.descriptor = file_open(path, error), .rest = span_of("")};
    if (input.descriptor < 0)
        return false;
    size_t count = corpus->count;
    bool added = add_input(corpus, &input, path, selection, random, inventory, error);
    corpus->count = added ? corpus->count : count;
    stream_close(input.descriptor);
    return added;
}

void corpus_shuffle(Corpus *corpus, Random *random) {
    for (size_t index = 1; index < corpus->count; index++) {
        size_t place = random_next(random) % (index + 1);
        size_t start = corpus->starts[index];
        corpus->starts[index] = corpus->starts[place];
        corpus->starts[place] = start;
    }
}

void corpus_game(const Corpus *corpus, size_t index, PlayedGame *game) {
    Span rest = span_after(text_span(&corpus->bytes), corpus->starts[index]);
    games_take(&rest, game);
}

void corpus_destroy(Corpus *corpus) {
    text_destroy(&corpus->bytes);
    free(corpus->starts);
}
