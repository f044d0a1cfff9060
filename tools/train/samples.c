#include "tools/train/samples.h"

#include "search/eval/pressure.h"

#include "search/base/score.h"
#include "tools/train/replay.h"

#include <math.h>
#include <stdio.h>

enum { HELD_OUT_ONE_IN = 32, HOPELESS = -4000 };

/* The gain in score that makes a move e times as likely, and what it adds to have been chosen. */
static const float TEMPERATURE = 16, CHOSEN_GAIN = 16;

/* The discount, for each turn, makes an earlier win better. */
static const float SHARP_LAMBDA = 0.55F, QUIET_LAMBDA = 0.88F, DISCOUNT = 0.995F;

enum { TAUGHT_URGENCY = 250 }; /* at which the policy learns to press */

/* What is known of a position before the later ones are. */
typedef struct {
    float value; /* as the net sees it */
    bool sharp;  /* a unit of either side might be lost in a turn */
} Moment;

static bool fits_samples(const Position *position) {
    return (position->armies[NORTH].alive | position->armies[SOUTH].alive) < bit(SAMPLE_UNITS);
}

static bool is_held_out(const Position *opening) {
    return position_key(opening) % HELD_OUT_ONE_IN == 0;
}

static void copy_board(SampleBoard *board, const Features *features, bool held_out) {
    *board = (SampleBoard){.held_out = held_out};
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const ArmyFeatures *army = &features->armies[role];
        memcpy(board->armies[role], army->traits, ARMY_TRAITS);
        memcpy(board->common[role], army->common_traits, COMMON_TRAITS);
        FOR_EACH_BIT (unit, army->alive) {
            SampleUnit *copy = &board->units[role][unit];
            *copy = (SampleUnit){true, army->row[unit], army->column[unit], army->bucket[unit], {0},
                                 {0}};
            for (int trait = 0; trait < UNIT_TRAITS; trait++)
                copy->traits[trait] = army->unit_traits[trait][unit];
            for (int measure = 0; measure < UNIT_MEASURES; measure++)
                copy->measures[measure] = army->measures[measure][unit];
        }
    }
}

/* TD(lambda). A fight's result is much luck, so there the next estimate counts for more than what
 * came after it. What follows a turn that the search did not choose says nothing of those
 * before. */
static void set_values(ValueSample samples[], const Moment moments[], const PlayedTurn turns[],
                       int count) {
    float later = 0;
    float outcome = 0;
    for (int index = count; index-- > 0;) {
        const PlayedTurn *turn = &turns[index];
        bool linked = index + 1 < count && !turn->explored && !score_is_decided(turn->score);
        float lambda = moments[index].sharp ? SHARP_LAMBDA : QUIET_LAMBDA;
        float stored = games_value(turn->score, STORED_SCORE_PER_LOGIT);
        samples[index].value = linked ? -DISCOUNT * later : moments[index].value;
        later = (1 - lambda) * moments[index].value + lambda * samples[index].value;
        samples[index].outcome = outcome = linked ? -DISCOUNT * outcome : stored;
    }
}

static Moment moment_of(const Position *position, Scorer *scorer) {
    scorer_score(scorer, position);
    const ArmyFeatures *armies = scorer->evaluator.features.armies;
    int score = static_score_total(scorer->last);
    return (Moment){scorer->last.wins ? 1 : games_value(score, SCORE_PER_LOGIT),
                    armies[ROLE_MOVER].threatened || armies[ROLE_OPPONENT].threatened};
}

int samples_of_values(const PlayedGame *game, Scorer *scorer, bool relabels,
                      ValueSample samples[MAX_GAME_TURNS]) {
    Moment moments[MAX_GAME_TURNS];
    Replay replay;
    replay_start(&replay, game);
    if (!fits_samples(&replay.position))
        return 0;
    bool held_out = is_held_out(&replay.position);
    int count = 0;
    for (; count < game->count && !outcome_is_over(replay.position.outcome); count++) {
        const PlayedTurn *turn = &game->turns[count];
        ValueSample *sample = &samples[count];
        moments[count] = moment_of(&replay.position, scorer);
        copy_board(&sample->board, &scorer->evaluator.features, held_out);
        sample->victim =
            scorer->last.gain.victim == NO_UNIT ? SAMPLE_UNITS : (uint8_t)scorer->last.gain.victim;
        sample->wins = scorer->last.wins;
        if (!scorer->last.wins && (!relabels || score_is_decided(turn->score)))
            moments[count].value = games_value(turn->score, STORED_SCORE_PER_LOGIT);
        replay_turn(&replay, turn->plan);
    }
    set_values(samples, moments, game->turns, count);
    return count;
}

/* Annealing mostly asks for a turn's last move. */
static Plan some_moves_of(Plan plan, Random *random) {
    int kept = random_below(random, 3) ? random_below(random, plan.count) : plan.count - 1;
    while (plan.count > kept)
        plan_remove(&plan, random_below(random, plan.count));
    return plan;
}

/* As the annealer would score it. */
static int score_of_turn(const Position *position, Plan plan, Pressure pressure, Scorer *scorer) {
    Position after;
    make_turn(position, &plan, &after);
    if (outcome_is_over(after.outcome))
        return after.outcome.winner == position->turn.side ? -HOPELESS : HOPELESS;
    scorer_score(scorer, &after);
    return scorer->last.wins ? HOPELESS
                             : pressure_bonus(pressure, &scorer->evaluator, &after) -
                                   static_score_total(scorer->last);
}

/* Takes the moves that the search chose, and fills the sample up with others. */
static void draw_moves(PolicySample *sample, MoveList *list, const Plan *whole,
                       const ArmyFeatures *army, Random *random) {
    for (int index = list->count; index-- > 0;)
        if (plan_has(whole, move_of(&list->moves[index], army))) {
            sample->moves[sample->count++] = (SampleMove){list->moves[index], CHOSEN_GAIN};
            list->moves[index] = list->moves[--list->count];
        }
    while (list->count && sample->count < SAMPLE_MOVES) {
        int index = random_below(random, list->count);
        sample->moves[sample->count++] = (SampleMove){list->moves[index], 0};
        list->moves[index] = list->moves[--list->count];
    }
}

/* The search's choice is one label, and partly luck. The value net gives one for every move. */
static void set_move_targets(PolicySample *sample, const Position *position, Plan part,
                             Pressure pressure, Scorer *scorer) {
    ArmyFeatures army = scorer->evaluator.features.armies[ROLE_OPPONENT];
    SampleMove *end = sample->moves + sample->count;
    float best = HOPELESS;
    for (SampleMove *move = sample->moves; move < end; move++) {
        Plan longer = part;
        bool relay = army.bucket[move->features.unit] == BUCKET_RELAY;
        plan_insert(&longer, relay ? longer.count : 0, move_of(&move->features, &army));
        move->target += (float)score_of_turn(position, longer, pressure, scorer);
        best = fmaxf(best, move->target);
    }
    float sum = 0;
    for (SampleMove *move = sample->moves; move < end; move++)
        sum += move->target = expf(fmaxf((move->target - best) / TEMPERATURE, -20));
    for (SampleMove *move = sample->moves; move < end; move++)
        move->target /= sum;
}

/* False if there is nothing to learn. */
static bool make_policy_sample(const Position *position, const PlayedTurn *turn, Scorer *scorer,
                               Random *random, bool held_out, PolicySample *sample) {
    const Plan *whole = &turn->plan;
    Plan part = some_moves_of(*whole, random);
    Position after;
    make_turn(position, &part, &after);
    if (outcome_is_over(after.outcome) || part.count == MOVES_PER_TURN)
        return false;
    scorer_score(scorer, &after);
    const Features *features = &scorer->evaluator.features;
    MoveList list;
    move_features_extract(
        &(PartialTurn){position, &after, &part, features, scorer->last.gain.victim, turn->pressing},
        &scorer->distances, &list);

    *sample = (PolicySample){.stage = list.stage};
    copy_board(&sample->board, features, held_out);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        FOR_EACH_BIT (unit, features->armies[role].alive)
            sample->buckets[role][unit] = list.buckets[role][unit];
    draw_moves(sample, &list, whole, &features->armies[ROLE_OPPONENT], random);
    part.target = whole->target;
    Pressure pressure = {.urgency = turn->pressing ? TAUGHT_URGENCY : 0,
                         .way = evaluate_way(&scorer->evaluator, &after),
                         .targets = army_pieces(&position->armies[after.turn.side])};
    set_move_targets(sample, position, part, pressure, scorer);
    return sample->count > 1;
}

int samples_of_moves(const PlayedGame *game, Scorer *scorer, Random *random, int percent,
                     PolicySample samples[MAX_GAME_TURNS]) {
    Replay replay;
    replay_start(&replay, game);
    bool fits = fits_samples(&replay.position);
    bool held_out = is_held_out(&replay.position);
    int count = 0;
    for (const PlayedTurn *turn = game->turns;
         fits && turn < game->turns + game->count && !outcome_is_over(replay.position.outcome);
         turn++) {
        if (!turn->explored && turn->plan.count && !score_is_decided(turn->score) &&
            random_below(random, 100) < percent)
            count += make_policy_sample(&replay.position, turn, scorer, random, held_out,
                                        &samples[count]);
        replay_turn(&replay, turn->plan);
    }
    return count;
}
