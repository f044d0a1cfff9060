/* All that the command line says. Strings point into it. */
#pragma once

#include "tools/match/event/schedule.h"
#include "tools/match/event/standings.h"
#include "tools/match/settings/engine_settings.h"

enum { MAX_CONCURRENCY = 1024 };

typedef enum { MATCH_PLAY, MATCH_REPORT, MATCH_HELP, MATCH_VERSION } MatchTask;

/* The built-in books, by the numbers that results files store. The balanced one is data/book.txt,
 * and goes on with the generated one when that is used up. */
enum { BOOK_GENERATED = 1, BOOK_BALANCED };

typedef struct {
    const char *path; /* NULL for a built-in book */
    bool generated;   /* for results that began with the generated book alone */
    bool shuffled;
    int start; /* from 1 */
    int plies; /* the most turns to take of each game in the file; -1 for all */
} OpeningSettings;

/* Limits that are 0 are left to the engine. */
typedef struct {
    bool on;
    int64_t nodes, milliseconds;
} DeploySettings;

/* Scores are in hundredths of an infantry. A rule whose `turns` is 0 is off. */
typedef struct {
    int after; /* turns played from the opening */
    int turns; /* of each engine */
    int score;
} DrawRule;

typedef struct {
    int turns; /* of the loser */
    int score;
    bool two_sided;
} ResignRule;

typedef struct {
    const char *path; /* NULL for none */
    bool append;
} OutputFile;

/* What the PGN says of each turn. */
typedef struct {
    bool minimal, nodes, seldepth, nps, hashfull, timeleft, latency;
} PgnDetails;

typedef struct {
    MatchTask task;

    /* These decide the games, so a results file holds them. */
    Event event; /* its names are filled in once the engines have said theirs */
    EngineSettings engines[MAX_ENGINES];
    RuleChoice rules;
    OpeningSettings openings;
    DeploySettings deploy;
    uint64_t seed;
    int max_turns; /* 0 for no limit */
    DrawRule draw;
    ResignRule resign;

    /* These may change from one run of a match to the next. */
    bool allow_changes; /* to the engines' files */
    int concurrency;
    bool use_affinity;
    int wait; /* milliseconds between games */
    Shard shard;
    int64_t duration;    /* in milliseconds; 0 for no limit */
    int rating_interval; /* in games; 0 for no reports on the way */
    bool quiet, json;
    TiebreakOrder tiebreaks;
    const char *results_path, *event_name, *site;
    OutputFile pgn, log;
    PgnDetails pgn_details;

    /* The words that belong to no flag: engines, or the files to report on. */
    const char **operands;
    int operand_count;
} Settings;

/* Reads the arguments after the program's name, which must outlive it. NULL on failure. */
Settings *settings_create(Arguments arguments, Error *error);
void settings_destroy(Settings *settings);

/* The last turn that a game from this position may have, or 0 if there is no limit. */
static inline int64_t settings_last_turn(const Settings *settings, const Position *first) {
    return settings->max_turns ? first->turn.number - 1 + settings->max_turns : 0;
}
