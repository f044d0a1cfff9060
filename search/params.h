/* The search's constants. `make TUNE=1` lists them as options, for scripts/tune. */
#pragma once

/* Unless noted, scores are in the net's unit, of which an infantry is about 210. */
/* clang-format off */
#define FOR_EACH_PARAM(each)                                                                       \
    /* Annealing steps, for all the candidates of a node at depth 0. */                            \
    each(RootSteps, root_steps, 32, 8, 256)                                                        \
    each(ReplySteps, reply_steps, 80, 8, 256)                                                      \
    each(KillSteps, kill_steps, 10, 0, 128)                                                        \
    /* The percentage of a candidate's steps that goes to brief starts, and the steps of each. */  \
    each(StartShare, start_share, 45, 0, 90)                                                       \
    each(StartSteps, start_steps, 11, 6, 64)                                                       \
    /* For so many steps, the solver is asked once for other ways to make its kills. */            \
    each(StepsPerVariant, steps_per_variant, 10, 4, 200)                                           \
    /* Of a turn's score, the percentage that stays what it was before its reply was searched. */  \
    each(StaticShare, static_share, 25, 0, 60)                                                     \
    each(ReplyStaticShare, reply_static_share, 55, 0, 80)                                          \
    /* How far above beta a candidate is annealed, if a search will take some of that back. */     \
    each(BetaMargin, beta_margin, 40, 0, 200)                                                      \
    /* How much a known reply may count for a turn, beyond its score. */                           \
    each(KillerMargin, killer_margin, 70, 0, 200)                                                  \
    /* The loss that annealing accepts at its start; more in a fight, where each step is large. */ \
    each(Tolerance, tolerance, 12, 0, 60)                                                          \
    each(FightTolerance, fight_tolerance, 60, 0, 200)                                              \
    /* The moves tried for each run of the policy: one for so many steps, within bounds. */        \
    each(StepsPerTry, steps_per_try, 20, 2, 64)                                                    \
    each(LeastTries, least_tries, 3, 1, 16)                                                        \
    each(MostTries, most_tries, 10, 2, 32)                                                         \
    /* The percentage of steps that are random changes, which the policy might never propose. */   \
    each(MutationShare, mutation_share, 65, 0, 100)                                                \
    /* Of a turn with an attack, the percentage of steps in which the solver makes that anew. */   \
    each(AttackShare, attack_share, 20, 0, 80)                                                     \
    /* In choosing random moves, the policy's weight beside history, and a new move's hope. */    \
    each(PriorWeight, prior_weight, 32, 0, 128)                                                    \
    each(Optimism, optimism, 12, 0, 60)                                                            \
    /* The percentages of the work that go to finding a forced win, and to checking a best turn. */ \
    each(RaidShare, raid_share, 15, 0, 90)                                                         \
    each(RaidShareAhead, raid_share_ahead, 60, 0, 90)                                              \
    each(RaidCheckShare, raid_check_share, 12, 0, 50)                                              \
    /* The most that progress adds, with 100 for an infantry; the quiet turns before, and until. */ \
    each(ProgressBonus, progress_bonus, 48, 0, 50)                                                 \
    each(ProgressDelay, progress_delay, 2, 0, 60)                                                  \
    each(ProgressRamp, progress_ramp, 8, 1, 60)                                                    \
    /* What it adds beyond that in a long stand-off, to turns that leave the enemy no kill. */     \
    each(StandOffBonus, stand_off_bonus, 90, 0, 300)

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
