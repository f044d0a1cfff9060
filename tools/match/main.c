/* marengo-match: matches and tournaments between engines. docs/matches.md is its manual. */
#include "src/base/version.h"
#include "src/platform/stream.h"
#include "tools/common/console.h"
#include "tools/match/files/results_file.h"
#include "tools/match/report/report.h"
#include "tools/match/tournament.h"

#include <stdio.h>

static const char USAGE_SYNOPSIS[] =
    "marengo-match ENGINE_A ENGINE_B [ENGINE...] [FLAG...]\n"
    "       marengo-match -engine cmd=ENGINE [KEY=VALUE...] -engine ... [FLAG...]\n"
    "       marengo-match report FILE... [-tiebreaks LIST] [-json] [-allow-changes]\n"
    "       marengo-match --help | --version\n";

/* The build makes the man page from these. */
static const char USAGE_KEYS[] =
    "\n"
    "Plays matches and tournaments between engines of A Game of War, or reports on\n"
    "results files. A turn is one side's, with all its actions.\n"
    "\n"
    "Keys of -engine, and of -each for all engines (an engine's own key wins):\n"
    "  cmd=ENGINE          a file, or a command line with quotes; no shell sees it\n"
    "  args=WORDS          more arguments\n"
    "  dir=FOLDER          where it runs\n"
    "  name=NAME           its name in results (default: the one it gives)\n"
    "  env.KEY=VALUE       an environment variable; the value is not stored\n"
    "  option.NAME=VALUE   an engine option\n"
    "  tc=[N/]TIME[+INC]   a clock: [minutes:]seconds, for each N turns or the game\n"
    "  st=SECONDS          time for each turn (default with no limit at all: 0.02)\n"
    "  nodes=N, depth=N    limits for each go\n"
    "  timemargin=MS       lateness that is forgiven (default: 0; with st, 250)\n"
    "  clock=off           send go movetime instead of clocks, for protocol 1.0\n"
    "  timeout=SECONDS     when it counts as hung, where no clock runs\n"
    "                      (default: 60 in a search, 20 otherwise)\n"
    "  restart=on          a new process for each game\n";

static const char USAGE_FLAGS[] =
    "\n"
    "Games:\n"
    "  -rounds N           default: 5, with -repeat\n"
    "  -repeat             play each opening from both sides\n"
    "  -games N            games for each pairing in a round (default: 1; -repeat: 2)\n"
    "  -noswap             the first engine always has the side to move\n"
    "  -openings file=FILE [plies=N] [order=sequential|random] [start=N]\n"
    "                      PGN, or a position a line; plies= takes N turns of a game\n"
    "  -deploy [nodes=N] [st=SECONDS]\n"
    "                      each engine places its own army on the opening's map\n"
    "  -srand N            seeds the book, the order and the engines (default: 1)\n"
    "  -rules NAME         standard, pykrieg or debord; also -variant\n"
    "  -house-rules LIST   such as networks=off,relays-support=on\n"
    "  -maxmoves N         a draw after N turns in all (default: 300; 0: never)\n"
    "  -draw [movenumber=N] movecount=N score=CP\n"
    "                      a draw once both engines' scores stay near 0\n"
    "  -resign movecount=N score=CP [twosided=true]\n"
    "                      a loss once an engine's scores stay below -CP\n"
    "  -sprt elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=normalized|logistic]\n"
    "                      stop when the test has a verdict\n"
    "\n"
    "Tournaments:\n"
    "  -tournament KIND    roundrobin (default), gauntlet, swiss or arena\n"
    "  -seeds N            a gauntlet's first N engines meet the rest (default: 1)\n"
    "  -tiebreaks LIST     default: buchholz,sonneborn-berger,progressive,performance\n"
    "\n"
    "Running:\n"
    "  -concurrency N      games at a time (default: 1; 0: one for each processor)\n"
    "  -use-affinity       keep the engines of each game on one processor\n"
    "  -wait MS            pause between games\n"
    "  -shard I/N          play only share I of N\n"
    "  -duration SECONDS   begin no new opening after this long\n"
    "\n"
    "Output:\n"
    "  -results file=FILE  a JSON line for each game; the same command resumes\n"
    "  -allow-changes      resume or merge even if an engine's files have changed\n"
    "  -pgnout file=FILE [append=false] [min=true] [DETAIL=true...]\n"
    "                      the games as PGN; the details are nodes, seldepth, nps,\n"
    "                      hashfull, timeleft and latency\n"
    "  -event TEXT, -site TEXT\n"
    "                      two of the PGN's tags\n"
    "  -log file=FILE [append=false]\n"
    "                      every line to and from the engines\n"
    "  -ratinginterval N   also report after every N games\n"
    "  -quiet              no line for each game, and no progress line\n"
    "  -json               as -quiet, with the report as one line of JSON\n"
    "\n"
    "Exit status: 0 done, 1 failed on the way, 2 refused to start.\n";

static bool write_merged_report(Text *text, const Settings *settings, Error *error) {
    MergedResults merged = {.allow_changes = settings->allow_changes};
    bool sound = true;
    for (int index = 0; sound && index < settings->operand_count; index++)
        sound = results_file_merge(&merged, settings->operands[index], error);
    sound = sound && (merged.settings || error_set(error, "there is no game to report on"));
    if (sound)
        report_write(text, &merged.scoreboard, settings);
    merged_results_destroy(&merged);
    return sound;
}

static MatchStatus inform(const Settings *settings, Error *error) {
    SCOPED(Text) text = {0};
    if (settings->task == MATCH_HELP)
        text_printf(&text, "Usage: %s%s%s", USAGE_SYNOPSIS, USAGE_KEYS, USAGE_FLAGS);
    else if (settings->task == MATCH_VERSION)
        text_append(&text, "marengo-match " MARENGO_VERSION "\n");
    else if (!write_merged_report(&text, settings, error))
        return STATUS_REFUSED;
    return stream_print(&text, error) ? STATUS_DONE : STATUS_FAILED;
}

int main(int argc, char **argv) {
    console_start("marengo-match");
    Error error;
    Settings *settings =
        settings_create((Arguments){(const char *const *)argv + 1, int_max(argc - 1, 0)}, &error);
    if (!settings) {
        console_error(&error);
        fprintf(stderr, "usage: %s", USAGE_SYNOPSIS);
        return STATUS_REFUSED;
    }
    MatchStatus status =
        settings->task == MATCH_PLAY ? tournament_play(settings, &error) : inform(settings, &error);
    if (status != STATUS_DONE)
        console_error(&error);
    settings_destroy(settings);
    return (int)status;
}
