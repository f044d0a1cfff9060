/* The search's constants. `make TUNE=1` lists them as options, for scripts/tune. */
#pragma once

/* Unless noted, scores are in the net's unit, of which an infantry is about 210. */
/* clang-format off */
#define FOR_EACH_PARAM(each)                                                                       \
    /* Annealing steps, for all the candidates of a node at depth 0. */                            \
    each(RootSteps, root_steps, 36, 8, 256)                                                        \
    each(ReplySteps, reply_steps, 28, 8, 256)                                                      \
    each(KillSteps, kill_steps, 10, 0, 128)                                                        \
    /* Of a turn's score, the percentage that stays what it was before its reply was searched. */  \
    each(StaticShare, static_share, 25, 0, 60)                                                     \
    /* How far above beta a candidate is annealed, if a search will take some of that back. */     \
    each(BetaMargin, beta_margin, 40, 0, 200)                                                      \
    /* How much a known reply may count for a turn, beyond its score. */                           \
    each(KillerMargin, killer_margin, 50, 0, 200)                                                  \
    /* The loss that annealing accepts at its start. */                                            \
    each(Tolerance, tolerance, 12, 0, 60)                                                          \
    /* The moves tried for each run of the policy: one for so many steps, within bounds. */        \
    each(StepsPerTry, steps_per_try, 20, 2, 64)                                                    \
    each(LeastTries, least_tries, 3, 1, 16)                                                        \
    each(MostTries, most_tries, 10, 2, 32)                                                         \
    /* The percentage of steps that are random changes, which the policy might never propose. */   \
    each(MutationShare, mutation_share, 65, 0, 100)                                                \
    /* In choosing those, the weight of the policy beside history, and the hope for a new move. */ \
    each(PriorWeight, prior_weight, 32, 0, 128)                                                    \
    each(Optimism, optimism, 12, 0, 60)                                                            \
    /* The percentages of the work that go to finding a forced win, and to checking a best turn. */ \
    each(RaidShare, raid_share, 15, 0, 90)                                                         \
    each(RaidShareAhead, raid_share_ahead, 60, 0, 90)                                              \
    each(RaidCheckShare, raid_check_share, 12, 0, 50)                                              \
    /* The most that progress adds, with 100 for an infantry; the quiet turns before, and until. */ \
    each(ProgressBonus, progress_bonus, 48, 0, 50)                                                 \
    each(ProgressDelay, progress_delay, 8, 0, 60)                                                  \
    each(ProgressRamp, progress_ramp, 16, 1, 60)                                                   \
    /* What it adds beyond that in a long stand-off, to turns that leave the enemy no kill. */     \
    each(StandOffBonus, stand_off_bonus, 146, 0, 300)

/* clang-format on */

#define PARAM_FIELD(name, field, usual, least, most) int field;

typedef struct {
    FOR_EACH_PARAM(PARAM_FIELD)
} Params;

enum { PARAM_COUNT = sizeof(Params) / sizeof(int) };

typedef struct {
    const char *name;
    int usual, least, most;
} ParamInfo;

const ParamInfo *param_info(int index);

Params params_usual(void);
void params_set(Params *params, int index, int value);
