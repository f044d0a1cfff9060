#include "src/game/game.h"

#include "src/base/heap.h"
#include "src/platform/memory.h"

/* Undo replays from a stored position, so a step costs a few bytes and nothing has to be unmade.
 * The latest positions are kept too, for callers that walk a tree by playing and undoing. */
enum { STEPS_PER_CHECKPOINT = 256, RECENT = 8 };

static const char GAME_OVER[] = "the game is over";

struct Game {
    Position current;
    Map map;
    int64_t turn_limit;
    Action *steps;         /* the played ones, then the undone ones */
    Position *checkpoints; /* number n is the position after n * STEPS_PER_CHECKPOINT steps */
    size_t played, recorded, capacity;
    Position first;
    Position recent[RECENT];     /* the one after n steps is number n % RECENT, */
    size_t recent_steps[RECENT]; /* if this is n */
};

Game *game_create(const Setup *setup, Rules rules) {
    Game *game = memory_aligned(1, sizeof *game);
    position_init(&game->first, &game->map, setup, rules);
    game->current = game->first;
    return game;
}

Game *game_copy(const Game *game) {
    Setup setup;
    position_describe(&game->first, &setup);
    Game *copy = game_create(&setup, game->first.rules);
    game_play(copy, game->steps, game->played, &(Refusal){0});
    copy->map.path = game->map.path;
    copy->turn_limit = game->turn_limit;
    return copy;
}

void game_destroy(Game *game) {
    if (!game)
        return;
    free(game->steps);
    memory_free(game->checkpoints);
    memory_free(game);
}

void game_release(Game **game) {
    game_destroy(*game);
}

void game_set_path(Game *game, SimdPath path) {
    game->map.path = path;
}

void game_set_turn_limit(Game *game, int64_t last_turn) {
    game->turn_limit = last_turn;
}

int64_t game_turn_limit(const Game *game) {
    return game->turn_limit;
}

const Position *game_position(const Game *game) {
    return &game->current;
}

const Position *game_first_position(const Game *game) {
    return &game->first;
}

static bool is_past_limit(const Game *game, const Position *position) {
    return game->turn_limit && position->turn.number > game->turn_limit;
}

Outcome game_outcome(const Game *game) {
    if (!outcome_is_over(game->current.outcome) && is_past_limit(game, &game->current))
        return (Outcome){END_TURN_LIMIT, NORTH};
    return game->current.outcome;
}

size_t game_step_count(const Game *game) {
    return game->played;
}

const Action *game_steps(const Game *game) {
    return game->steps;
}

size_t game_redo_count(const Game *game) {
    return game->recorded - game->played;
}

static Position replay_to(const Game *game, size_t steps) {
    if (steps == game->played)
        return game->current;
    if (game->recent_steps[steps % RECENT] == steps)
        return game->recent[steps % RECENT];
    Position position = game->checkpoints[steps / STEPS_PER_CHECKPOINT];
    for (size_t step = steps - steps % STEPS_PER_CHECKPOINT; step < steps; step++)
        position_play(&position, game->steps[step]);
    return position;
}

bool game_last_effect(const Game *game, ActionEffect *effect) {
    if (!game->played || game->steps[game->played - 1].kind > ACTION_PASS)
        return false;
    Position before = replay_to(game, game->played - 1);
    *effect = position_effect(&before, game->steps[game->played - 1]);
    return true;
}

Lull game_lull(const Game *game) {
    const size_t longest = (size_t)(LONGEST_LULL + 1) * (MOVES_PER_TURN + 2);
    size_t step = game->played > longest ? game->played - longest : 0;
    Position position = step ? replay_to(game, step) : game->first;
    Lull lull = lull_at(&position);
    for (; step < game->played; step++) {
        TurnState turn = position.turn;
        position_play(&position, game->steps[step]);
        if (position.turn.side != turn.side)
            lull_add_turn(&lull, &position, turn.move_count);
    }
    return lull;
}

static void reserve(Game *game, size_t steps) {
    if (steps <= game->capacity)
        return;
    size_t count = (steps + game->capacity) / STEPS_PER_CHECKPOINT + 1;
    game->steps = heap_resize(game->steps, count * STEPS_PER_CHECKPOINT, sizeof(Action));
    Position *checkpoints = memory_aligned(count, sizeof(Position));
    if (game->checkpoints)
        memcpy(checkpoints, game->checkpoints,
               game->capacity / STEPS_PER_CHECKPOINT * sizeof *checkpoints);
    memory_free(game->checkpoints);
    game->checkpoints = checkpoints;
    game->capacity = count * STEPS_PER_CHECKPOINT;
}

static void advance(Game *game) {
    if (game->played % STEPS_PER_CHECKPOINT == 0)
        game->checkpoints[game->played / STEPS_PER_CHECKPOINT] = game->current;
    position_copy(&game->recent[game->played % RECENT], &game->current);
    game->recent_steps[game->played % RECENT] = game->played;
    position_play(&game->current, game->steps[game->played++]);
}

static void record(Game *game, Action step) {
    game->steps[game->played] = step;
    advance(game);
    game->recorded = game->played;
}

const char *game_refusal(const Game *game, Action step) {
    return is_past_limit(game, &game->current) ? GAME_OVER : legality_refusal(&game->current, step);
}

bool game_play(Game *game, const Action *actions, size_t count, Refusal *refusal) {
    Position scratch;
    position_copy(&scratch, &game->current);
    size_t steps = count;
    for (size_t index = 0; index < count; index++) {
        bool passes = legality_implies_pass(&scratch, actions[index]);
        const char *reason = passes ? position_try(&scratch, action_plain(ACTION_PASS)) : NULL;
        steps += passes;
        if (!reason)
            reason =
                is_past_limit(game, &scratch) ? GAME_OVER : position_try(&scratch, actions[index]);
        if (reason) {
            *refusal = (Refusal){index, reason};
            return false;
        }
    }
    reserve(game, game->played + steps);
    for (size_t index = 0; index < count; index++) {
        if (legality_implies_pass(&game->current, actions[index]))
            record(game, action_plain(ACTION_PASS));
        record(game, actions[index]);
    }
    return true;
}

void game_append(Game *game, Action step) {
    reserve(game, game->played + 1);
    record(game, step);
}

bool game_undo(Game *game, size_t steps) {
    if (steps > game->played)
        return false;
    if (!steps)
        return true;
    game->current = replay_to(game, game->played - steps);
    game->played -= steps;
    return true;
}

bool game_redo(Game *game, size_t steps) {
    if (steps > game_redo_count(game))
        return false;
    while (steps--)
        advance(game);
    return true;
}
