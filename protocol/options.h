/* The options of `setoption`: their names, their ranges and their values. */
#pragma once

#include "search/limits.h"
#include "src/base/text.h"
#include "src/game/rules.h"

typedef enum {
    OPTION_HASH,
    OPTION_CLEAR_HASH,
    OPTION_THREADS,
    OPTION_PONDER,
    OPTION_MULTI_PV,
    OPTION_MOVE_OVERHEAD,
    OPTION_LEVEL,
    OPTION_SEED,
    OPTION_BEST_MOVE,
    OPTION_RULES,
    OPTION_HOUSE_RULES,
    OPTION_TURN_LIMIT,
    OPTION_SIMD,
    OPTION_PERFT_HASH,
    OPTION_SHOW_WDL,
    OPTION_EVAL_FILE,
    OPTIONS /* in a TUNE build, the search's parameters follow */
} OptionId;

/* A value that was checked. */
typedef struct {
    OptionId id;
    int64_t number;   /* a spin's value, 0 or 1 for a check, or the index of a combo's choice */
    RuleChoice house; /* for HouseRules; its preset means nothing */
    Span path;        /* for EvalFile, within the command's line; empty for the shipped net */
} OptionSetting;

typedef struct {
    int64_t numbers[OPTIONS];
    RuleChoice rules;
    RuleChoice default_rules; /* from the command line */
    bool ugi;                 /* the frontend's last greeting was `ugi` */
    bool best_move_chosen;    /* so the greeting no longer decides it */
} Options;

Options options_default(RuleChoice rules);

/* Names and values may come in any case. An empty value is a missing one. */
bool options_read_setting(Span name, Span value, OptionSetting *setting, Error *error);

void options_apply(Options *options, OptionSetting setting);

/* Appends an `option` line for each. */
void options_write(Text *text, const Options *options);

SimdPath options_path(const Options *options);
SearchSettings options_search_settings(const Options *options);

/* Whether `bestmove` gives the rest of the turn, and whether it may name a reply to ponder on. */
bool options_whole_turns(const Options *options);
bool options_offer_ponder(const Options *options);
