/* marengo-train: the steps. */
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "tools/common/console.h"
#include "tools/train/calibrate.h"
#include "tools/train/cycle.h"
#include "tools/train/meter.h"
#include "tools/train/net_files.h"
#include "tools/train/options.h"
#include "tools/train/trials.h"
#include "tools/train/weights.h"

#include <stdio.h>

typedef struct {
    const Options *options;
    Team *team;
    char *folder;
    Net *present; /* the net that FILE holds, if it is one */
    Net *start;
    Net *other; /* the opponent or the anchor, if one is named */
} Work;

static SelfPlay play_settings(const Work *work) {
    const int *numbers = work->options->numbers;
    return (SelfPlay){work->start,
                      work->other ? work->other : work->start,
                      (uint64_t)numbers[SEED],
                      0,
                      numbers[GAMES],
                      numbers[NODES],
                      numbers[BRANCHES]};
}

static FitSettings fit_settings(const Options *options, int epochs) {
    return (FitSettings){epochs, (uint64_t)options->numbers[SEED],
                         (float)options->numbers[RATE] / 1e6F, options->texts[RANDOM] != NULL};
}

static bool cycle(Work *work, Error *error) {
    const Options *options = work->options;
    const int *numbers = options->numbers;
    Cycle settings = {play_settings(work),
                      fit_settings(options, 1),
                      {numbers[WINDOW], numbers[EPOCHS]},
                      numbers[GENERATIONS],
                      work->folder,
                      options->file,
                      work->other};
    return cycle_run(&settings, work->start, work->team, error);
}

static bool takes_games(const char *path, Error *error) {
    FileStatus status = file_status(path);
    if (status.kind != FILE_REGULAR || !status.size)
        return true;
    char start[MAX_GAME_BYTES];
    int descriptor = file_open(path, error);
    if (descriptor < 0)
        return false;
    ptrdiff_t count = stream_read(descriptor, start, sizeof start);
    stream_close(descriptor);
    return (count > 0 && games_begin((Span){start, (size_t)count})) ||
           error_set(error, "%s: not a file of self-play games; it is left as it is",
                     quote_path(path).text);
}

/* The seed includes the file's length, so that the same command adds new games. */
static bool play(Work *work, Error *error) {
    const char *path = work->options->file;
    SelfPlay settings = play_settings(work);
    settings.seed = random_mix(random_mix(settings.seed) + (uint64_t)file_status(path).size);
    SelfPlayResult result;
    if (!takes_games(path, error) || !selfplay_run(&settings, path, work->team, &result, error))
        return false;
    printf("won %d drawn %d lost %d turns %lld\n", result.wins, result.draws, result.losses,
           (long long)result.turns);
    return stream_flush_stdout(error);
}

/* A net may give way to its own descendant, or to one that is known to have learnt from as much. */
static bool may_replace(const Work *work, bool descends, Error *error) {
    const Net *present = work->present;
    return !present || descends ||
           (present->turns && present->turns <= work->start->turns &&
            !work->options->texts[RANDOM]) ||
           error_set(error,
                     "%s holds a net that may be better trained; name a new file, or go on "
                     "from it with --resume alone",
                     quote_path(work->options->file).text);
}

static bool fit(Work *work, Error *error) {
    const Options *options = work->options;
    Net *net = work->start;
    bool descends = net_checksum(net) == net_checksum(work->present);
    Corpus corpus = {0};
    bool fitted = true;
    for (char **path = options->games; fitted && *path; path++) {
        Inventory inventory;
        fitted = corpus_add(&corpus, *path, (Selection){.new_copies = 1}, &(Random){0}, &inventory,
                            error);
        net->turns += inventory.new_turns;
    }
    net_widen(net, 0);
    fitted =
        fitted && may_replace(work, descends, error) &&
        fit_net(net, &corpus, fit_settings(options, options->numbers[EPOCHS]), work->team, error);
    if (fitted)
        calibrate_net(net, &corpus);
    corpus_destroy(&corpus);
    return fitted && net_replace(options->file, net_checksum(work->present), net, error);
}

static bool match(Work *work, Error *error) {
    enum { PAIRS_PER_THREAD = 25 };
    const int *numbers = work->options->numbers;
    Trial trial = {work->present, work->other ? work->other : net_shipped(), numbers[NODES],
                   (uint64_t)numbers[SEED]};
    Tally tally = {.games_per_sample = 2};
    int pairs = (numbers[GAMES] + 1) / 2;
    Meter meter = meter_start("playing", 0, (int64_t)pairs * 2);
    int64_t turns = 0;
    for (int left = pairs; left; left = pairs - (int)tally_samples(&tally)) {
        turns += trial_play(&trial, int_min(left, PAIRS_PER_THREAD * team_size(work->team)),
                            work->team, &tally);
        meter_show(&meter, tally_samples(&tally) * 2, turns);
    }
    Text text = {0};
    trial_describe(&tally, &text);
    text_append_char(&text, '\n');
    bool printed = stream_print(&text, error);
    text_destroy(&text);
    return printed;
}

static bool info(Work *work, Error *error) {
    Calibration calibration = work->present->calibration;
    Text text = {0};
    net_describe(work->present, &text);
    text_printf(&text, "infantry %d\nwin_middle %d\nwin_spread %d\n", calibration.infantry,
                calibration.win_middle, calibration.win_spread);
    bool printed = stream_print(&text, error);
    text_destroy(&text);
    return printed;
}

static bool choose_start(Work *work, Error *error) {
    const Options *options = work->options;
    const char *const *given = options->texts;
    if (given[NET])
        return (work->start = net_load(given[NET], error)) != NULL;
    bool goes_on = given[RESUME] || (options->step == STEP_CYCLE && state_exists(work->folder));
    if (work->present && !goes_on && !given[RANDOM])
        return error_set(error, "%s holds a net; add --resume to go on from it",
                         quote_path(options->file).text);
    work->start = net_create();
    if (given[RANDOM])
        net_randomize(work->start, (uint64_t)options->numbers[SEED]);
    else
        *work->start = work->present ? *work->present : *net_shipped();
    return true;
}

static bool load_nets(Work *work, Error *error) {
    const Options *options = work->options;
    const char *other = options->texts[options->step == STEP_CYCLE ? ANCHOR : OPPONENT];
    if (other && !(work->other = net_load(other, error)))
        return false;
    if (options->step == STEP_MATCH || options->step == STEP_INFO)
        return (work->present = net_load(options->file, error)) != NULL;
    return file_check_writable(options->file, error) &&
           (options->step == STEP_PLAY || net_at(options->file, &work->present, error)) &&
           choose_start(work, error);
}

static bool run(const Options *options, Error *error) {
    static bool (*const steps[STEPS])(Work *, Error *) = {cycle, play, fit, match, info};
    const char *folder = options->texts[DATA];
    Work work = {options, team_create(options->numbers[THREADS]),
                 .folder =
                     string_printf("%s%s", folder ? folder : options->file, folder ? "" : ".data")};
    bool done = load_nets(&work, error) && steps[options->step](&work, error);
    net_destroy(work.present);
    net_destroy(work.start);
    net_destroy(work.other);
    free(work.folder);
    team_destroy(work.team);
    return done;
}

int main(int argc, char **argv) {
    (void)argc;
    console_start("marengo-train");
    Options options = options_read(argv);
    Error error;
    if (run(&options, &error))
        return EXIT_SUCCESS;
    console_error(&error);
    return EXIT_FAILURE;
}
