#include "tools/train/samples.h"

#include "search/score.h"
#include "tools/train/replay.h"

#include <math.h>

enum { HELD_OUT_ONE_IN = 32, HOPELESS = -4000 };

/* The gain in score that makes a move e times as likely, and what it adds to have been chosen. */
static const float TEMPERATURE = 16, CHOSEN_GAIN = 16;

/* The discount, for each turn, makes an earlier win better. */
static const float SHARP_LAMBDA = 0.55F, QUIET_LAMBDA = 0.88F, DISCOUNT = 0.995F;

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
        FOR_EACH_BIT (unit, army->alive) {
            SampleUnit *copy = &board->units[role][unit];
            *copy = (SampleUnit){true, army->row[unit], army->column[unit], army->look[unit], {0}};
            for (int trait = 0; trait < UNIT_TRAITS; trait++)
                copy->traits[trait] = army->unit_traits[trait][unit];
        }
    }
}

/* TD(lambda). On entry each target is an estimate of the position's value. A fight's result is much
 * luck, so there the next estimate counts for more than what came after it. */
static void set_targets(ValueSample samples[], int count) {
    float later = 0;
    for (ValueSample *sample = samples + count; sample-- > samples;) {
        float estimate = sample->wins ? 1 : sample->target;
        float lambda = sample->sharp ? SHARP_LAMBDA : QUIET_LAMBDA;
        sample->target = DISCOUNT * (sample->linked ? -later : estimate);
        later = (1 - lambda) * estimate + lambda * sample->target;
    }
}

int samples_of_values(const PlayedGame *game, Scorer *scorer, bool relabels,
                      ValueSample samples[MAX_GAME_TURNS]) {
    Replay replay;
    replay_start(&replay, game);
    bool held_out = is_held_out(&replay.position);
    int count = 0;
    for (bool fits = fits_samples(&replay.position);
         fits && count < game->count && !outcome_is_over(replay.position.outcome); count++) {
        const PlayedTurn *turn = &game->turns[count];
        ValueSample *sample = &samples[count];
        scorer_score(scorer, &replay.position);
        copy_board(&sample->board, &scorer->evaluator.features, held_out);
        sample->victim =
            scorer->prize.victim == NO_UNIT ? SAMPLE_UNITS : (uint8_t)scorer->prize.victim;
        sample->wins = scorer->wins;
        sample->linked = !turn->explored && !score_is_decided(turn->score);
        const ArmyFeatures *armies = scorer->evaluator.features.armies;
        sample->sharp = armies[ROLE_MOVER].shaky || armies[ROLE_WAITER].shaky;
        sample->target = relabels && !score_is_decided(turn->score)
                             ? games_value(scorer->calm + scorer->prize.score, SCORE_PER_LOGIT)
                             : games_value(turn->score, STORED_SCORE_PER_LOGIT);
        replay_turn(&replay, turn->plan);
    }
    if (count)
        samples[count - 1].linked = false;
    set_targets(samples, count);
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
static int score_of_turn(const Position *position, Plan plan, Scorer *scorer) {
    Position after;
    make_turn(position, &plan, &after);
    if (outcome_is_over(after.outcome))
        return after.outcome.winner == position->turn.side ? -HOPELESS : HOPELESS;
    scorer_score(scorer, &after);
    return scorer->wins ? HOPELESS : -scorer->calm - scorer->prize.score;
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
                             Scorer *scorer) {
    ArmyFeatures army = scorer->evaluator.features.armies[ROLE_WAITER];
    SampleMove *end = sample->moves + sample->count;
    float best = HOPELESS;
    for (SampleMove *move = sample->moves; move < end; move++) {
        Plan longer = part;
        bool relay = army.look[move->features.unit] == LOOK_RELAY;
        plan_insert(&longer, relay ? longer.count : 0, move_of(&move->features, &army));
        move->target += (float)score_of_turn(position, longer, scorer);
        best = fmaxf(best, move->target);
    }
    float sum = 0;
    for (SampleMove *move = sample->moves; move < end; move++)
        sum += move->target = expf(fmaxf((move->target - best) / TEMPERATURE, -20));
    for (SampleMove *move = sample->moves; move < end; move++)
        move->target /= sum;
}

/* False if there is nothing to learn. */
static bool make_policy_sample(const Position *position, const Plan *whole, Scorer *scorer,
                               Random *random, bool held_out, PolicySample *sample) {
    Plan part = some_moves_of(*whole, random);
    Position after;
    make_turn(position, &part, &after);
    if (outcome_is_over(after.outcome) || part.count == MOVES_PER_TURN)
        return false;
    scorer_score(scorer, &after);
    const Features *features = &scorer->evaluator.features;
    MoveList list;
    move_features_extract(&(PartialTurn){position, &after, &part, features, scorer->prize.victim},
                          &scorer->distances, &list);

    *sample = (PolicySample){.stage = list.stage};
    copy_board(&sample->board, features, held_out);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        FOR_EACH_BIT (unit, features->armies[role].alive)
            sample->looks[role][unit] = list.looks[role][unit];
    draw_moves(sample, &list, whole, &features->armies[ROLE_WAITER], random);
    part.target = whole->target;
    set_move_targets(sample, position, part, scorer);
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
            count += make_policy_sample(&replay.position, &turn->plan, scorer, random, held_out,
                                        &samples[count]);
        replay_turn(&replay, turn->plan);
    }
    return count;
}
