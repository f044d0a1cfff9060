#include "tools/record/commands.h"

#include "src/record/pgn/pgn_write.h"
#include "src/record/tags.h"
#include "tools/record/annotate.h"
#include "tools/record/convert.h"
#include "tools/record/input/source.h"
#include "tools/record/output.h"
#include "tools/record/picture/html.h"
#include "tools/record/picture/svg.h"

#include <inttypes.h>

typedef struct {
    const Options *options;
    Console console;
    GameSource source;
    Output output;
    Text text; /* what is yet to be written */
    Converter converter;
    Analyst analyst;
    size_t sound_games, bad_games, turns, variations;
    bool finished;
    Error error;
} Run;

static bool set_result(GameRecord *tree, const char *name, Error *error) {
    Game *game = record_main_game(tree);
    if (!game)
        return error_set(error, "out of memory");
    GameResult shown = game_result_of(game_position(game)->outcome);
    game_destroy(game);
    game_result_read(span_of(name), &tree->result);
    return shown == RESULT_UNFINISHED || shown == tree->result ||
           error_set(error, "--tag: the game ends %s on the board", game_result_name(shown));
}

static bool apply_tags(const Options *options, GameRecord *tree, Error *error) {
    for (size_t index = 0; index < options->tag_count; index++) {
        PgnTag tag = options->tags[index];
        if (span_is(span_of(tag.name), "Result")) {
            if (!set_result(tree, tag.value, error))
                return false;
            tag.value = game_result_name(tree->result);
        }
        if (!record_set_tag(tree, tag.name, tag.value))
            return error_set(error, "out of memory");
    }
    return true;
}

static void count_line(Run *run, const Variation *line) {
    for (size_t index = 0; index < line->count; index++) {
        run->turns += line->items[index].kind == ITEM_TURN;
        if (line->items[index].kind == ITEM_VARIATION) {
            run->variations++;
            count_line(run, &line->items[index].variation);
        }
    }
}

static bool handle_game(Run *run, GameRecord *tree) {
    const Options *options = run->options;
    Error *error = &run->error;
    if (!apply_tags(options, tree, error))
        return false;
    run->sound_games++;
    switch (options->task) {
    case TASK_CONVERT:
        /* The first game waits: a second changes how it is listed, or rules out a document. */
        return convert_game(&run->converter, tree, &run->text, error) &&
               ((run->sound_games == 1 && options->format != FORMAT_PGN) ||
                output_write(&run->output, &run->text, error));
    case TASK_ANNOTATE:
        if (!annotate_game(&run->analyst, tree, run->source.game_number, &run->console, error))
            return false;
        pgn_write_tree(&run->text, tree);
        return output_write(&run->output, &run->text, error);
    case TASK_SVG:
        return svg_write(&run->text, tree, options->turn, error);
    case TASK_HTML:
        return html_write(&run->text, tree, error);
    default:
        count_line(run, &tree->main);
        return true;
    }
}

/* `check` reports a bad game and goes on; the other commands stop at it. */
static Status handle_bad_game(Run *run) {
    run->bad_games++;
    if (run->options->task != TASK_CHECK)
        return STATUS_BAD_RECORD;
    text_printf(&run->text, "%s\n", run->error.message);
    return output_write(&run->output, &run->text, &run->error) ? STATUS_DONE : STATUS_TROUBLE;
}

static Status take_game(Run *run, GameRecord *tree) {
    const Options *options = run->options;
    ReadStatus read = source_read(&run->source, tree, &run->error);
    run->finished = read == READ_END || run->source.game_number == options->game;
    if (read == READ_END)
        return source_is_sound(&run->source, &run->error) ? STATUS_DONE : STATUS_TROUBLE;
    if (run->source.game_number < options->game)
        return STATUS_DONE;
    if (run->sound_games && (options->task == TASK_SVG || options->task == TASK_HTML)) {
        console_notice(&run->console, "this is the first of several games; --game N takes another");
        run->finished = true;
        return STATUS_DONE;
    }
    if (read == READ_BAD_GAME)
        return handle_bad_game(run);
    return handle_game(run, tree) ? STATUS_DONE : STATUS_TROUBLE;
}

static bool conclude(Run *run) {
    size_t games = run->sound_games + run->bad_games;
    int64_t present = run->source.game_number;
    if (!present)
        return error_set(&run->error, "%s: there is no game in it", run->source.name.text);
    if (!games)
        return error_set(&run->error, "%s has only %" PRId64 " game%s", run->source.name.text,
                         present, plural((size_t)present));
    if (run->bad_games)
        text_printf(&run->text, "%zu bad game%s of %zu\n", run->bad_games, plural(run->bad_games),
                    games);
    else if (run->options->task == TASK_CHECK)
        text_printf(&run->text, "%zu game%s, %zu turn%s, %zu variation%s: all legal\n", games,
                    plural(games), run->turns, plural(run->turns), run->variations,
                    plural(run->variations));
    convert_tell_losses(&run->converter, &run->console);
    return output_write(&run->output, &run->text, &run->error) &&
           output_commit(&run->output, &run->error);
}

static Status take_games(Run *run) {
    if (!output_open(&run->output, run->options->output, &run->error))
        return STATUS_TROUBLE;
    Status status = STATUS_DONE;
    while (status == STATUS_DONE && !run->finished) {
        GameRecord tree = {0};
        status = take_game(run, &tree);
        record_destroy(&tree);
    }
    if (status == STATUS_DONE && !conclude(run))
        status = STATUS_TROUBLE;
    output_close(&run->output);
    return status;
}

Status commands_run(const Options *options) {
    Run run = {.options = options, .converter.format = options->format, .analyst.options = options};
    console_init(&run.console, options->quiet);
    Status status = STATUS_TROUBLE;
    if (source_open(&run.source, options->input, options->rules, &run.console, &run.error))
        status = take_games(&run);
    if (status != STATUS_DONE)
        console_error(&run.console, &run.error);
    source_close(&run.source);
    analyst_destroy(&run.analyst);
    text_destroy(&run.text);
    return status == STATUS_DONE && run.bad_games ? STATUS_BAD_RECORD : status;
}
