/* The search's constants that were chosen, and do not follow from the rules. `make TUNE=1` makes
 * them variables and lists them as options, for scripts/tune. */
#pragma once

/* Each has its value, and the least and the most that the tuner may try. Unless noted, scores are
 * in the net's unit, of which an infantry is about 240, and shares are percentages.
 *
 * A worth is the Elo that is lost without a heuristic, in 1,000 short games by scripts/ablate, at
 * 1,000 nodes unless noted. On that scale twice the nodes are worth 32, and the 95% interval is
 * about 13, or 8 for finishes. Those marked "small" are together worth 22 at 5,000 nodes. */
/* clang-format off */
#define FOR_EACH_PARAM(each)                                                                       \
    /* search.c */                                                                                 \
    /* Annealing steps, for all the candidates of a node at depth 0; and to improve a kill. */     \
    each(ROOT_STEPS, 32, 8, 256)                                                                   \
    each(REPLY_STEPS, 80, 8, 256)                                                                  \
    each(KILL_STEPS, 10, 0, 128)                                                                   \
    each(MOST_STEPS, 20000, 1000, 100000)                                                          \
    /* The depths that buy one more turn; and the last before the candidates double. */            \
    each(DEPTHS_PER_TURN, 3, 2, 5)                                                                 \
    each(LAST_NARROW_DEPTH, 15, 8, 20)                                                             \
    /* The kills in a row that quiescence follows, after the first. */                             \
    /* Worth -2, with KILL_STEPS. */                                                               \
    each(MOST_KILLS_IN_A_ROW, 2, 0, 4)                                                             \
    /* The share of a turn's score that stays what it was before its reply was searched. */        \
    /* Worth 2 at 3,000 nodes. */                                                                  \
    each(STATIC_SHARE, 25, 0, 60)                                                                  \
    each(REPLY_STATIC_SHARE, 55, 0, 80)                                                            \
    /* The most that this share takes from a reported score; see root_fair_score. */               \
    each(MOST_LUCK, 120, 0, 500)                                                                   \
    /* A loss is believed only after this many times the usual candidates. */                      \
    /* Worth -2 in finishes at 2,500 nodes; it is there to keep announced wins true. */            \
    each(LOST_WIDENING, 4, 1, 8)                                                                   \
    /* The seeds that each round at the root passes over. */                                       \
    /* Worth -7 at 2,000 nodes. */                                                                 \
    each(SEEDS_SKIPPED, 2, 0, 6)                                                                   \
    /* The runners-up that a depth searches again. */                                              \
    /* Worth 5 at 3,000 nodes. */                                                                  \
    each(MOST_RUNNERS_UP, 7, 0, 7)                                                                 \
    /* Below so many nodes the solver's high effort would take most of the time. */                \
    each(FEW_NODES, 1000, 0, 10000)                                                                \
                                                                                                   \
    /* timeman.c */                                                                                \
    /* The mover's turns that a clock has to last for, and the share of an increment to use. */    \
    each(TURNS_EXPECTED, 28, 10, 80)                                                               \
    each(INCREMENT_SHARE, 60, 0, 100)                                                              \
    each(MOST_OVER_USUAL, 3, 1, 8)                                                                 \
    /* A turn's difficulty is its share of the usual time. Each depth lowers it, in */             \
    /* thousandths; a swing of the score raises it. */                                             \
    /* Worth 19 on a clock of 0.1+0.002. */                                                        \
    each(DIFFICULTY_KEPT, 875, 500, 1000)                                                          \
    each(DIFFICULTY_RAISED, 1334, 1000, 2000)                                                      \
    each(WORRYING_SWING, 60, 10, 300)                                                              \
    each(LEAST_DIFFICULTY, 60, 20, 100)                                                            \
    each(MOST_DIFFICULTY, 250, 100, 500)                                                           \
                                                                                                   \
    /* root_mates.c */                                                                             \
    /* The shares of the work that go to finding a mate, and to checking a best turn for one. */   \
    /* Worth 6 in finishes. */                                                                     \
    each(MATE_SHARE, 15, 0, 90)                                                                    \
    each(MATE_SHARE_AHEAD, 60, 0, 90)                                                              \
    each(MATE_CHECK_SHARE, 12, 0, 50)                                                              \
    /* The mate search counts so many moves tried as one node, and they take about so long. */     \
    each(EFFORT_PER_NODE, 100, 20, 400)                                                            \
    each(MICROSECONDS_PER_NODE, 9, 1, 40)                                                          \
    /* What it takes to be ahead, with 100 for an infantry. */                                     \
    each(CLEAR_LEAD, 150, 0, 600)                                                                  \
    /* A mate is first sought at this depth... */                                                  \
    each(FIRST_MATE_DEPTH, 2, 1, 6)                                                                \
    /* ...with its share of all the depths up to this one... */                                    \
    each(DEPTH_IN_VIEW, 7, 2, 10)                                                                  \
    /* ...and again at each from this one on. */                                                   \
    each(SECOND_MATE_DEPTH, 9, 3, 14)                                                              \
    /* The depth after which these efforts stop growing. */                                        \
    each(LAST_DOUBLING, 13, 8, 16)                                                                 \
    /* Testing a claim takes so many times a depth's nodes. */                                     \
    /* Worth 1 in finishes; it is there to keep announced wins true. */                            \
    each(CLAIM_EFFORT, 4, 0, 16)                                                                   \
    /* The annealing steps for a round of the net's defenses. */                                   \
    each(CLAIM_STEPS, 100, 20, 1000)                                                               \
    /* After a defense, the win has to be found again within so many nodes. */                     \
    each(PROOF_NODES, 500, 50, 5000)                                                               \
    /* A claim satisfies `go mate` once it has been tested beyond this depth. */                   \
    each(TRUSTED_DEPTH, 7, 2, 9)                                                                   \
                                                                                                   \
    /* turns/turn_picker.c */                                                                      \
    /* The solver's kills and pushes that become seeds. */                                         \
    /* The pushes are worth 3 (small). */                                                          \
    each(MOST_KILLS, 4, 1, 8)                                                                      \
    each(MOST_PUSHES, 2, 0, 8)                                                                     \
    /* What a seed is expected to gain by each move that it has to spare. */                       \
    /* Worth 3 (small). */                                                                         \
    each(WORTH_OF_A_MOVE, 15, 0, 100)                                                              \
    each(WORTH_OF_A_DEFENDING_MOVE, 50, 0, 200)                                                    \
    /* The share of a candidate's steps that goes to brief starts, and the steps of each. */       \
    /* Worth 63. */                                                                                \
    each(START_SHARE, 45, 0, 90)                                                                   \
    each(START_STEPS, 11, 6, 64)                                                                   \
    each(LEAST_STARTS, 2, 1, 8)                                                                    \
    each(MOST_STARTS, 64, 8, 256)                                                                  \
    each(STARTS_PER_EMPTY_SEED, 4, 2, 16)                                                          \
    /* For so many steps the solver is asked once for other ways to make its kills, until it */    \
    /* has missed so often in a row. */                                                            \
    /* Worth 30. */                                                                                \
    each(STEPS_PER_VARIANT, 10, 4, 200)                                                            \
    each(MOST_VARIANTS, 256, 0, 1024)                                                              \
    each(MOST_MISSES, 4, 1, 16)                                                                    \
                                                                                                   \
    /* turns/anneal.c */                                                                           \
    /* The loss that annealing accepts at its start; more in a fight, where each step is large. */ \
    /* Worth -3 (small). */                                                                        \
    each(TOLERANCE, 12, 0, 60)                                                                     \
    each(FIGHT_TOLERANCE, 60, 0, 200)                                                              \
    /* Against killers, the share of the urgency that one change to a turn is taken to gain. */    \
    each(MOST_URGENCY_PER_MOVE, 25, 0, 100)                                                        \
    /* The moves tried for each run of the policy: one for so many steps, within bounds. */        \
    each(STEPS_PER_TRY, 20, 2, 64)                                                                 \
    each(LEAST_TRIES, 3, 1, 16)                                                                    \
    each(MOST_TRIES, 10, 2, 32)                                                                    \
    /* A turn that has stopped growing is offered another move once in so many runs. */            \
    each(RUNS_PER_GROWTH, 3, 1, 10)                                                                \
    /* What a turn is charged for being like one that is reported already. */                      \
    each(RESEMBLANCE_COST, 4000, 0, 10000)                                                         \
    /* The share of steps that are random changes, which the policy might never propose. */        \
    /* Worth 4. */                                                                                 \
    each(MUTATION_SHARE, 65, 0, 100)                                                               \
    /* Of a turn with an attack, the share of steps in which the solver makes that anew. */        \
    /* Worth 6 (small). */                                                                         \
    each(ATTACK_SHARE, 20, 0, 80)                                                                  \
                                                                                                   \
    /* turns/mutate.c */                                                                           \
    /* The shares of random changes that drop a move, and that send its unit elsewhere. */         \
    /* Worth 3 (small). */                                                                         \
    each(DROP_SHARE, 3, 0, 30)                                                                     \
    each(REDIRECT_SHARE, 12, 0, 50)                                                                \
    /* Of how many random moves the best by history is taken, or the worst. */                     \
    /* Worth 10. */                                                                                \
    each(DRAWS_TO_ADD, 6, 1, 16)                                                                   \
    each(DRAWS_TO_REDIRECT, 2, 1, 8)                                                               \
    each(DRAWS_TO_MAKE_WAY, 3, 1, 8)                                                               \
    each(DRAWS_TO_REMOVE, 4, 1, 4)                                                                 \
    each(DRAWS_TO_REPLACE, 2, 1, 4)                                                                \
    /* In those draws, the policy's weight beside history, and the hope for an untried move. */    \
    /* The first is worth 19, and the second 1 (small). */                                         \
    each(PRIOR_WEIGHT, 32, 0, 128)                                                                 \
    each(OPTIMISM, 12, 0, 60)                                                                      \
    /* A relay mostly moves last and a fighter first; once in so many it is the other way. */      \
    each(MOVES_PER_ODD_PLACE, 4, 2, 16)                                                            \
    /* In making an attack anew: the moves to try, and the greatest share of the old to keep. */   \
    each(ATTACK_BUDGET, 400, 50, 2000)                                                             \
    each(MOST_KEPT_SHARE, 70, 1, 100)                                                              \
                                                                                                   \
    /* turns/history.c */                                                                          \
    /* The greatest change that is learnt from, and the parts of a surprise that go to the */      \
    /* moves added, to those removed, and to one that was illegal. */                              \
    each(CHANGE_LIMIT, 100, 20, 400)                                                               \
    each(ADDED_PART, 2, 1, 16)                                                                     \
    each(REMOVED_PART, 8, 1, 64)                                                                   \
    each(ILLEGAL_PART, 6, 1, 32)                                                                   \
    /* The priors of a move that the policy did not list, and of its worst, in 64ths of a logit. */\
    each(UNLISTED_PRIOR, -100, -600, 0)                                                            \
    each(LEAST_PRIOR, -400, -1000, 0)                                                              \
                                                                                                   \
    /* turns/score_turn.c */                                                                       \
    /* How much a known reply may count for a turn, beyond its score; and how many are tried. */   \
    /* Worth 26 at 3,000 nodes. */                                                                 \
    each(KILLER_MARGIN, 70, 0, 200)                                                                \
    each(KILLERS_TRIED, 4, 0, 4)                                                                   \
    /* Only a turn that may be the best so far meets more than these. */                           \
    each(FIRST_KILLERS, 2, 1, 4)                                                                   \
                                                                                                   \
    /* turns/leaves.c */                                                                           \
    /* Once a kill is known, only victims that are worth so much more are tried. */                \
    each(BETTER_KILL, 25, 0, 200)                                                                  \
    /* Not a decided score, which takes a search of the defenses; but worse than any other. */     \
    each(COST_OF_ALLOWING_A_WIN, 8000, 2000, 10000)                                                \
                                                                                                   \
    /* tactics/solver.c and capture_search.c */                                                    \
    /* The positions that the solver may look at for one target, and the moves for each. */        \
    each(EFFORT_LOW, 16, 4, 45)                                                                    \
    each(EFFORT_VARIANT, 46, 8, 59)                                                                \
    each(EFFORT_NORMAL, 60, 47, 199)                                                               \
    each(EFFORT_HIGH, 300, 200, 1000)                                                              \
    each(BUDGET_PER_EFFORT, 160, 40, 640)                                                          \
    /* The effort that a first move is sure of; and that at which every link is tried. */          \
    each(EFFORT_FOR_ONE_LINE, 8, 2, 32)                                                            \
    each(EFFORT_FOR_EVERY_LINK, 200, 60, 300)                                                      \
    /* How far a shuffle moves an approach; and the links that a search for a win tries. */        \
    each(FARTHEST_SWAP, 8, 2, 32)                                                                  \
    each(MOST_LINKS_TRIED, 6, 1, 32)                                                               \
                                                                                                   \
    /* tactics/mate_search.c: how widely a node searches. Inner ones follow the first defense. */  \
    each(BUDGET_OF_A_WIN, 1500, 200, 6000)                                                         \
    each(SHARE_FOR_TWO_TURNS, 25, 5, 95)                                                           \
    each(INNER_SEEDS, 4, 1, 12)                                                                    \
    each(INNER_ATTACKS, 8, 1, 32)                                                                  \
    /* A node gives up after so many attacks that threaten nothing; the root after one more for */ \
    /* each so much effort. */                                                                     \
    each(HARMLESS_ATTACKS, 8, 1, 32)                                                               \
    each(INNER_HARMLESS_ATTACKS, 3, 0, 16)                                                         \
    each(EFFORT_PER_HARMLESS_ATTACK, 2400, 300, 20000)                                             \
    /* The defenses that are grown, before the last attack and earlier. */                         \
    each(DEFENSES, 20, 2, 64)                                                                      \
    each(LAST_DEFENSES, 4, 0, 32)                                                                  \
    each(INNER_LAST_DEFENSES, 0, 0, 16)                                                            \
    each(COUNTERATTACKS, 3, 0, 16)                                                                 \
    each(PARRY_WIDTH, 40, 1, 200)                                                                  \
    each(INNER_PARRY_WIDTH, 6, 1, 40)                                                              \
    each(BUDGET_AFTER_A_PARRY, 600, 100, 3000)                                                     \
    /* Each later turn of a node has more noise, and all but one in so many heed a known reply. */ \
    each(NOISE_PER_TURN, 10, 1, 40)                                                                \
    each(MOST_NOISE, 60, 1, 200)                                                                   \
    each(REPLY_ODDS, 2, 1, 8)                                                                      \
    /* What a seed is charged for each move that it uses up, in the unit of the terms below. */    \
    each(COST_OF_A_SEED_MOVE, 20, 0, 100)                                                          \
                                                                                                   \
    /* tactics/mate_score.c, whose comments say what each term stands for. */                      \
    each(OWN_UNIT, 15, 0, 60)                                                                      \
    each(OWN_ONLINE, 2, 0, 20)                                                                     \
    each(OWN_RELAY, 8, 0, 40)                                                                      \
    each(ENEMY_UNIT, 25, 0, 100)                                                                   \
    each(ENEMY_ACTIVE, 10, 0, 40)                                                                  \
    each(ENEMY_RELAY, 10, 0, 40)                                                                   \
    each(ANY_ARSENAL, 40, 0, 200)                                                                  \
    each(ARSENAL_LEFT, 700, 200, 2000)                                                             \
    each(IN_TIME, 120, 40, 300)                                                                    \
    each(STEP_TO_SPARE, 8, 0, 30)                                                                  \
    each(JUST_LATE, 50, 0, 120)                                                                    \
    each(STEP_LATE, 7, 1, 30)                                                                      \
    each(ON_THE_ARSENAL, 100, 0, 300)                                                              \
    each(MOST_FOR_A_CROWD, 300, 50, 1000)                                                          \
    each(VICTIM_LEFT, 900, 200, 2000)                                                              \
    each(LIT_UNITS_LEFT, 500, 100, 1500)                                                           \
    each(LIT_UNIT, 50, 0, 200)                                                                     \
    each(ONLINE_UNIT, 8, 0, 40)                                                                    \
    each(HUNTER_STEP, 6, 0, 24)                                                                    \
    each(FLIGHT_COVERED, 160, 0, 500)                                                              \
    each(FLIGHT_COVERED_TWICE, 60, 0, 200)                                                         \
    each(NO_FLIGHT, 50, 0, 200)                                                                    \
    each(VICTIM_SUPPORT, 30, 0, 120)                                                               \
    each(VICTIM_COVER, 8, 0, 40)                                                                   \
                                                                                                   \
    /* eval/pressure.c; turns are the mover's own, and leads have 100 for an infantry. */          \
    /* After so many quiet turns the urgency rises with each, up to a limit. */                    \
    /* Pressing costs Elo between equals; it is there to win what would be drawn. */               \
    each(URGENCY_DELAY, 2, 0, 40)                                                                  \
    each(URGENCY_PER_TURN, 12, 0, 50)                                                              \
    each(MOST_URGENCY, 450, 0, 1000)                                                               \
    /* Its limit for a turn that leaves the enemy a kill. */                                       \
    each(URGENCY_AT_RISK, 100, 0, 450)                                                             \
    /* From this urgency on, the policy is told to press. */                                       \
    each(FELT_URGENCY, 150, 0, 450)                                                                \
    /* The lead that counts as one more quiet turn; and the deficit that counts as one less. */    \
    each(LEAD_PER_TURN, 30, 10, 200)                                                               \
    each(DEFICIT_PER_TURN, 2, 1, 30)                                                               \
    /* Against an enemy that has stood still for so long it rises faster, until the mover */       \
    /* is so many pieces behind. */                                                                \
    each(IDLE_DELAY, 4, 1, 40)                                                                     \
    each(URGENCY_PER_IDLE_TURN, 30, 0, 100)                                                        \
    each(FAILED_SIEGE, 4, 1, 20)                                                                   \
    /* The share of that urgency which a march under the enemy's standing fire costs. */           \
    each(UNDER_FIRE_SHARE, 60, 0, 200)                                                             \
    /* The steps that a turn has to save for the whole bonus. */                                   \
    each(FULL_MARCH, 22, 5, 60)

/* clang-format on */

#if TUNE
#define PARAM_DECLARATION(name, usual, least, most) extern int name;
#else
#define PARAM_DECLARATION(name, usual, least, most) enum { name = (usual) };
#endif
FOR_EACH_PARAM(PARAM_DECLARATION)

#define PARAM_NUMBER(name, usual, least, most) PARAM_##name,
enum { FOR_EACH_PARAM(PARAM_NUMBER) PARAM_COUNT };

typedef struct {
    const char *name;
    int usual, least, most;
    int *value; /* NULL except in a build for tuning, where it may be set between searches */
} Param;

const Param *param_at(int index);
