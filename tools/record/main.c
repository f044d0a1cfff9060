/* marengo-record: runs one command over the games of a file. */
#include "src/platform/file_writer.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "src/record/io/save.h"
#include "src/record/picture/svg.h"
#include "tools/common/console.h"
#include "tools/record/annotate.h"
#include "tools/record/convert.h"
#include "tools/record/options.h"
#include "tools/record/page/game_json.h"

#include <inttypes.h>

typedef enum { STATUS_DONE, STATUS_BAD_RECORD, STATUS_TROUBLE } Status;

typedef struct {
    const Options *options;
    RecordReader *reader;
    FileWriter output;
    Text text; /* what is yet to be written */
    Converter converter;
    Reviewer reviewer;
    HtmlPage page;
    size_t sound_games, bad_games, turns, variations;
    bool finished;
    Error error;
} Run;

static bool apply_tags(const Options *options, GameRecord *record, Error *error) {
    for (size_t index = 0; index < options->tags.count; index++) {
        Tag tag = options->tags.items[index];
        GameResult result;
        if (!span_is(span_of(tag.name), "Result") || !game_result_read(span_of(tag.value), &result))
            tags_set(&record->tags, tag.name, tag.value);
        else if (!record_set_result(record, result, error))
            return error_prefix(error, "--tag: ");
    }
    return true;
}

static bool is_picture(Task task) {
    return task == TASK_SVG || task == TASK_HTML;
}

static SaveOptions save_options(const Run *run) {
    return (SaveOptions){.overwrite = run->options->overwrite,
                         .reviewed = run->options->task == TASK_ANNOTATE,
                         .rules = run->options->rules};
}

static bool offer_overwrite(Error *error) {
    return error_set(error, "%s; name another output, or add --overwrite", error->message);
}

static bool commit(Run *run) {
    /* Windows may not replace a file that is open, and the output may be the input. */
    record_reader_close(run->reader);
    run->reader = NULL;
    if (is_picture(run->options->task))
        return file_writer_commit(&run->output, &run->error);
    SaveStatus status = record_commit(&run->output, save_options(run), &run->error);
    return status == SAVE_REFUSED ? offer_overwrite(&run->error) : status == SAVE_DONE;
}

static bool handle_game(Run *run, GameRecord *record) {
    const Options *options = run->options;
    Error *error = &run->error;
    if (options->turn != LAST_TURN && !record_truncate(record, options->turn, error))
        return error_prefix(error, "game %" PRId64 ": --turn: ", run->reader->game_number);
    if (!apply_tags(options, record, error))
        return false;
    run->sound_games++;
    switch (options->task) {
    case TASK_CONVERT:
        /* The first game waits: a second changes how it is listed, or rules out a document. */
        return convert_game(&run->converter, record, &run->text, error) &&
               ((run->sound_games == 1 && options->format != RECORD_PGN) ||
                file_writer_drain(&run->output, &run->text, error));
    case TASK_ANNOTATE:
        if (!annotate_game(&run->reviewer, record, run->reader->game_number, error))
            return false;
        return record_write(&run->text, record, RECORD_PGN, error) &&
               file_writer_drain(&run->output, &run->text, error);
    case TASK_SVG:
        svg_write(&run->text, record, (SvgMarks){0});
        return true;
    case TASK_HTML:
        return html_add_game(&run->page, &run->text, record, error) &&
               file_writer_drain(&run->output, &run->text, error);
    default:
        run->turns += variation_count_all(&record->main, ITEM_TURN);
        run->variations += variation_count_all(&record->main, ITEM_VARIATION);
        return true;
    }
}

/* `check` reports a bad game and goes on; the other commands stop at it. */
static Status handle_bad_game(Run *run) {
    run->bad_games++;
    if (run->options->task != TASK_CHECK)
        return STATUS_BAD_RECORD;
    text_printf(&run->text, "%s\n", run->error.message);
    return file_writer_drain(&run->output, &run->text, &run->error) ? STATUS_DONE : STATUS_TROUBLE;
}

static Status take_game(Run *run, GameRecord *record) {
    const Options *options = run->options;
    record_reader_seek(run->reader, options->game);
    ReadStatus read = record_reader_next(run->reader, record, &run->error);
    int64_t number = run->reader->game_number;
    run->finished = read == READ_END || number == options->game;
    if (read == READ_FAILED)
        return STATUS_TROUBLE;
    if (read == READ_END)
        return STATUS_DONE;
    if (run->sound_games && options->task == TASK_SVG) {
        console_notice("this is the first of several games; --game N takes another");
        run->finished = true;
        return STATUS_DONE;
    }
    bool has_page = run->sound_games && options->task == TASK_HTML;
    if (read == READ_GAME && handle_game(run, record))
        return STATUS_DONE;
    /* A page is worth having for the games before one that is bad or does not fit. */
    if (has_page && !run->text.length) {
        console_notice("the page ends before game %" PRId64 ": %s", number, run->error.message);
        run->finished = true;
        return STATUS_DONE;
    }
    return read == READ_BAD_GAME ? handle_bad_game(run) : STATUS_TROUBLE;
}

static bool conclude(Run *run) {
    size_t games = run->sound_games + run->bad_games;
    int64_t present = run->reader->game_number;
    if (!games)
        return error_set(&run->error, "%s has only %" PRId64 " game%s", run->reader->name.text,
                         present, plural((size_t)present));
    if (run->bad_games)
        text_printf(&run->text, "%zu bad game%s of %zu\n", run->bad_games, plural(run->bad_games),
                    games);
    else if (run->options->task == TASK_CHECK)
        text_printf(&run->text, "%zu game%s, %zu turn%s, %zu variation%s: all legal\n", games,
                    plural(games), run->turns, plural(run->turns), run->variations,
                    plural(run->variations));
    convert_finish(&run->converter, &run->text);
    return file_writer_drain(&run->output, &run->text, &run->error) && commit(run);
}

/* A picture takes the place of no game. A review is slow, so its refusal comes first if it can. */
static bool check_output(Run *run) {
    const Options *options = run->options;
    if (!options->output || options->overwrite)
        return true;
    bool sound = true;
    if (is_picture(options->task) &&
        (file_is_same(options->input, options->output) || record_file_has_game(options->output)))
        sound = error_set(&run->error, "%s holds games, which would be lost",
                          quote_path(options->output).text);
    else if (options->task == TASK_ANNOTATE && !options->tags.count &&
             file_status(options->input).kind == FILE_REGULAR)
        sound = record_check_save(options->output, options->input, save_options(run), &run->error);
    return sound || offer_overwrite(&run->error);
}

static Status take_games(Run *run) {
    if (!check_output(run) || !file_writer_open(&run->output, run->options->output, &run->error))
        return STATUS_TROUBLE;
    Status status = STATUS_DONE;
    SCOPED(GameRecord) record = {0};
    while (status == STATUS_DONE && !run->finished)
        status = take_game(run, &record);
    if (status == STATUS_DONE && !conclude(run))
        status = STATUS_TROUBLE;
    file_writer_close(&run->output);
    return status;
}

static Status run_command(const Options *options) {
    UciClient client = {.launch.command = options->engine,
                        .timeout = 1000 * options->timeout_seconds};
    Run run = {.options = options,
               .converter.format = options->format,
               .reviewer = {.client = &client, .limits = options->limits}};
    if (options->quiet)
        console_be_quiet();
    if (options->misnamed)
        console_notice("%s: --to overrides the format that the name suggests",
                       quote_path(options->output).text);
    ReadOptions how = {.rules = options->rules, .notice = console_hear};
    run.reader = record_reader_open(options->input, how, &run.error);
    Status status = run.reader ? take_games(&run) : STATUS_TROUBLE;
    if (status != STATUS_DONE)
        console_error(&run.error);
    record_reader_close(run.reader);
    uci_destroy(&client);
    text_destroy(&run.text);
    return status == STATUS_DONE && run.bad_games ? STATUS_BAD_RECORD : status;
}

int main(int count, char **arguments) {
    (void)count;
    console_start("marengo-record");
    Options options = options_read(arguments);
    Status status = run_command(&options);
    tags_destroy(&options.tags);
    return (int)status;
}
