#include "tools/match/play/openings.h"

#include "src/base/line_reader.h"
#include "src/base/pattern.h"
#include "src/book/book.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tools/match/hash.h"

enum { FILE_SIZE_LIMIT = 128 * MEBIBYTE };

static Game *create_game(Span position, RuleChoice rules, Error *error) {
    if (!span_is(position, "startpos"))
        return kfen_read(position, rules_of_choice(rules), error);
    Game *game = deployment_start_game(rules);
    if (!game)
        error_set(error, "out of memory");
    return game;
}

/* A line is [label] POSITION [moves ACTION...]; other words after the position are remarks. */
static bool add_line(Openings *openings, Span line, RuleChoice rules, Error *error) {
    static Pattern form = {
        .source = "(?i)(?<!\\S)(startpos(?!\\S)|[^\\s/]*+/\\S*)(?:\\s+moves(?!\\S)([^#;]*))?"};
    Match match;
    if (!pattern_match(&form, line, &match))
        return error_set(error, "expected a KFEN string or startpos, not %s",
                         quote_span(line).text);
    Game *game = create_game(match.groups[1], rules, error);
    bool valid =
        game && (!match.groups[2].start || notation_play(game, match.groups[2], error)) &&
        (!outcome_is_over(game_outcome(game)) || error_set(error, "the game is already over"));
    if (valid) {
        kfen_write(&openings->positions, game_position(game));
        text_append_char(&openings->positions, '\n');
        openings->count++;
    }
    game_destroy(game);
    return valid;
}

static bool add_lines(Openings *openings, Span rest, RuleChoice rules, Error *error) {
    Span line;
    for (int number = 1; span_next_field(&rest, '\n', &line); number++)
        if (!line_is_remark(line) && !add_line(openings, span_trim(line), rules, error))
            return error_prefix(error, "line %d: ", number);
    return openings->count || error_set(error, "it holds no position");
}

static bool put_in_order(Openings *openings, bool shuffled, Error *error) {
    openings->order = calloc((size_t)openings->count + 1, sizeof *openings->order);
    if (!openings->order || openings->positions.failed)
        return error_set(error, "out of memory");
    Span rest = text_span(&openings->positions);
    openings->content = hash_text(0, rest);
    Random random = {openings->seed};
    for (int index = 0; index < openings->count; index++) {
        int place = shuffled ? random_below(&random, index + 1) : index;
        openings->order[index] = openings->order[place];
        span_next_word(&rest, "\n", &openings->order[place]);
    }
    return true;
}

bool openings_init(Openings *openings, const Settings *settings, Error *error) {
    const char *path = settings->openings.path;
    *openings = (Openings){.rules = rules_of_choice(settings->rules),
                           .seed = settings->seed,
                           .skipped = settings->openings.start - 1};
    if (!path)
        return true;
    Text file = {0};
    bool valid = file_read_text(path, FILE_SIZE_LIMIT, &file, error) &&
                 ((add_lines(openings, text_span(&file), settings->rules, error) &&
                   put_in_order(openings, settings->openings.shuffled, error)) ||
                  error_prefix(error, "%s: ", quote_path(path).text));
    text_destroy(&file);
    if (!valid)
        openings_destroy(openings);
    return valid;
}

void openings_destroy(Openings *openings) {
    text_destroy(&openings->positions);
    free(openings->order);
    openings->order = NULL;
}

Game *openings_start_game(const Openings *openings, int index, Error *error) {
    index += openings->skipped;
    if (openings->order)
        return kfen_read(openings->order[index % openings->count], openings->rules, error);
    Setup setup;
    book_opening(openings->seed, (uint64_t)index, &setup);
    Game *game = game_create(&setup, openings->rules);
    if (!game)
        error_set(error, "out of memory");
    return game;
}
