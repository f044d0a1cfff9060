#include "tools/match/files/openings.h"

#include "src/base/checksum.h"
#include "src/base/line_reader.h"
#include "src/base/random.h"
#include "src/book/book.h"
#include "src/notation/kfen.h"
#include "src/record/io/reader.h"
#include "tools/common/console.h"

enum { MAX_OPENINGS = 1000000 };

extern const Span embedded_book_txt;

static bool add_game(Openings *openings, GameRecord *record, Error *error) {
    int plies = openings->settings->openings.plies;
    if (plies >= 0 && variation_count(&record->main, ITEM_TURN) > (size_t)plies &&
        !record_truncate(record, plies ? record_first_position(record)->turn.number - 1 + plies : 0,
                         error))
        return false;
    const Position *position = game_position(record->game);
    if (outcome_is_over(position->outcome))
        return error_set(error, "the game is already over; plies=N takes its first N turns");
    if (openings->count == MAX_OPENINGS)
        return error_set(error, "a file may hold at most %d openings", MAX_OPENINGS);
    size_t start = openings->positions.length;
    kfen_write(&openings->positions, position);
    /* The match's rules may have no use for the state of a turn played under the file's. */
    Rules rules = rules_of_choice(openings->settings->rules);
    if (rules != position->rules) {
        SCOPED(Game) *game =
            kfen_read(span_after(text_span(&openings->positions), start), rules, error);
        if (!game)
            return false;
    }
    text_append_char(&openings->positions, '\n');
    openings->count++;
    return true;
}

static bool add_games(Openings *openings, RecordReader *reader, Error *error) {
    SCOPED(GameRecord) record = {0};
    ReadStatus status;
    while ((status = record_reader_next(reader, &record, error)) == READ_GAME)
        if (!add_game(openings, &record, error))
            return error_prefix(error, "%s: line %zu: ", reader->name.text, reader->first_line);
    return status == READ_END;
}

static void put_in_order(Openings *openings, bool shuffled) {
    openings->order = heap_zeroed((size_t)openings->count, sizeof *openings->order);
    Span rest = text_span(&openings->positions);
    openings->content = hash_text(0, rest);
    Random random = {openings->settings->seed};
    for (int index = 0; index < openings->count; index++) {
        int place = shuffled ? random_below(&random, index + 1) : index;
        openings->order[index] = openings->order[place];
        span_next_word(&rest, "\n", &openings->order[place]);
    }
}

static void add_balanced_book(Openings *openings) {
    Span rest = embedded_book_txt;
    for (Span line; span_next_word(&rest, "\r\n", &line);) {
        if (!line_is_remark(line)) {
            text_printf(&openings->positions, "%.*s\n", (int)line.length, line.start);
            openings->count++;
        }
    }
    put_in_order(openings, true);
}

bool openings_init(Openings *openings, const Settings *settings, Error *error) {
    *openings = (Openings){.settings = settings};
    if (!settings->openings.path) {
        if (!settings->openings.generated)
            add_balanced_book(openings);
        return true;
    }
    ReadOptions options = {.rules = settings->rules, .game_per_line = true, .notice = console_hear};
    SCOPED(RecordReader) *reader = record_reader_open(settings->openings.path, options, error);
    bool valid = reader && add_games(openings, reader, error);
    put_in_order(openings, settings->openings.shuffled);
    return valid;
}

void openings_destroy(Openings *openings) {
    text_destroy(&openings->positions);
    free(openings->order);
}

Game *openings_start_game(const Openings *openings, int index, Error *error) {
    const Settings *settings = openings->settings;
    Rules rules = rules_of_choice(settings->rules);
    index += settings->openings.start - 1;
    if (settings->openings.path || index < openings->count)
        return kfen_read(openings->order[index % openings->count], rules, error);
    Setup setup;
    book_opening(settings->seed, (uint64_t)index, &setup);
    return game_create(&setup, rules);
}
