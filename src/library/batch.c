
#include "src/library/arrays.h"
#include "src/library/guard.h"
#include "src/library/objects.h"
#include "src/notation/notation.h"
#include "src/platform/memory.h"

#include <assert.h>
#include <inttypes.h>

static_assert((int)MARENGO_TURN_LIMIT == (int)END_TURN_LIMIT, "the endings are the rules'");

struct BatchStart {
    BatchGame game;
    Map *own_map; /* NULL where it shares the map of the start before it, to spare the cache */
};

MarengoBatch *marengo_batch_new(size_t size, int64_t max_turns, uint64_t seed,
                                MarengoError *error) {
    if (!size || size > MARENGO_MAX_BATCH || max_turns < 0) {
        library_fail(error, max_turns < 0 ? "max_turns is negative"
                                          : "a batch has from 1 to 1048576 games");
        return NULL;
    }
    MarengoBatch *batch = malloc(sizeof *batch);
    BatchGame *games = batch ? memory_zeroed(alignof(BatchGame), size * sizeof *games) : NULL;
    if (!games) {
        free(batch);
        library_fail(error, "out of memory");
        return NULL;
    }
    *batch = (MarengoBatch){games, size, .max_turns = max_turns, .random = {random_mix(seed)}};
    return batch;
}

void marengo_batch_free(MarengoBatch *batch) {
    if (!batch)
        return;
    for (size_t index = 0; index < batch->start_count; index++) {
        memory_free(batch->starts[index]->own_map);
        memory_free(batch->starts[index]);
    }
    free(batch->starts);
    memory_free(batch->games);
    free(batch);
}

static void give_map(const MarengoBatch *batch, BatchStart *start) {
    const Map *map = start->game.position.map;
    const Map *last =
        batch->start_count ? batch->starts[batch->start_count - 1]->game.position.map : NULL;
    if (last && last->key == map->key &&
        !memcmp(&last->arsenals, &map->arsenals, sizeof map->arsenals)) {
        start->game.position.map = last;
        return;
    }
    start->own_map = memory_aligned(1, sizeof *map);
    *start->own_map = *map;
    start->game.position.map = start->own_map;
}

bool marengo_batch_add_start(MarengoBatch *batch, const MarengoGame *game, MarengoError *error) {
    LIBRARY_GUARD(error, false);
    if (!library_require(batch && game, error))
        return false;
    if (outcome_is_over(game_outcome(game->game)))
        return library_fail(error, "the game is over");
    batch->starts = array_reserve(batch->starts, &batch->start_capacity, batch->start_count + 1,
                                  sizeof(BatchStart *));
    BatchStart *start = memory_aligned(1, sizeof *start);
    start->game = (BatchGame){*game_position(game->game), game->rules, game_turn_limit(game->game)};
    give_map(batch, start);
    int64_t played = start->game.position.turn.number - 1;
    int64_t allowed = (start->game.last_turn ? start->game.last_turn : INT64_MAX) - played;
    if (batch->max_turns && batch->max_turns < allowed)
        start->game.last_turn = played + batch->max_turns;
    batch->starts[batch->start_count++] = start;
    return true;
}

static void restart(MarengoBatch *batch, BatchGame *game) {
    *game = batch->starts[random_next(&batch->random) % batch->start_count]->game;
}

static void report(const BatchGame *game, size_t index, float reward, EndCondition ending,
                   const MarengoArrays *out) {
    const Position *position = &game->position;
    if (out->planes)
        arrays_write_planes(position, position->turn.side, game->last_turn,
                            out->planes + index * MARENGO_PLANES * SQUARES);
    if (out->masks)
        arrays_write_mask(position, out->masks + index * MARENGO_INDICES);
    if (out->rewards)
        out->rewards[index] = reward;
    if (out->endings)
        out->endings[index] = (uint8_t)ending;
    if (out->sides)
        out->sides[index] = (uint8_t)position->turn.side;
}

bool marengo_batch_reset(MarengoBatch *batch, const MarengoArrays *out, MarengoError *error) {
    if (!library_require(batch && out, error))
        return false;
    if (!batch->start_count)
        return library_fail(error, "the batch has no position to start from");
    for (size_t index = 0; index < batch->size; index++) {
        restart(batch, &batch->games[index]);
        report(&batch->games[index], index, 0, END_NONE, out);
    }
    batch->begun = true;
    return true;
}

static bool check_actions(const MarengoBatch *batch, const int64_t *indices, Error *error) {
    if (!batch->begun)
        return error_set(error, "the batch has not been reset");
    for (size_t index = 0; index < batch->size; index++) {
        const Position *position = &batch->games[index].position;
        Action action;
        if (!arrays_action(indices[index], position->turn.side, &action))
            return error_set(error, "game %zu: %" PRId64 " is the index of no action", index,
                             indices[index]);
        const char *reason = legality_refusal(position, action);
        if (reason)
            return error_set(error, "game %zu: index %" PRId64 ", %s: %s", index, indices[index],
                             notation_action(action).text, reason);
    }
    return true;
}

static void step_game(MarengoBatch *batch, size_t index, int64_t choice, const MarengoArrays *out) {
    BatchGame *game = &batch->games[index];
    Side mover = game->position.turn.side;
    Action action;
    arrays_action(choice, mover, &action);
    position_play(&game->position, action);
    Outcome outcome = game->position.outcome;
    if (!outcome_is_over(outcome) && game->last_turn &&
        game->position.turn.number > game->last_turn)
        outcome.condition = END_TURN_LIMIT;
    if (outcome_is_over(outcome))
        restart(batch, game);
    float reward = !outcome_is_win(outcome) ? 0.0F : outcome.winner == mover ? 1.0F : -1.0F;
    report(game, index, reward, outcome.condition, out);
}

bool marengo_batch_step(MarengoBatch *batch, const int64_t *indices, const MarengoArrays *out,
                        MarengoError *error) {
    if (!library_require(batch && indices && out, error))
        return false;
    Error reason;
    if (!check_actions(batch, indices, &reason))
        return library_fail(error, reason.message);
    for (size_t index = 0; index < batch->size; index++)
        step_game(batch, index, indices[index], out);
    return true;
}

bool marengo_batch_random(MarengoBatch *batch, int64_t *indices) {
    if (!batch || !indices || !batch->begun)
        return false;
    for (size_t index = 0; index < batch->size; index++) {
        const Position *position = &batch->games[index].position;
        ActionList list;
        position_legal_actions(position, &list);
        indices[index] = arrays_index(list.actions[random_below(&batch->random, list.count)],
                                      position->turn.side);
    }
    return true;
}

MarengoGame *marengo_batch_game(const MarengoBatch *batch, size_t index) {
    LIBRARY_GUARD(NULL, NULL);
    if (!batch || !batch->begun || index >= batch->size)
        return NULL;
    const BatchGame *game = &batch->games[index];
    Setup setup;
    position_describe(&game->position, &setup);
    Game *copy = game_create(&setup, game->position.rules);
    game_set_turn_limit(copy, game->last_turn);
    return library_wrap_game(copy, game->rules);
}
