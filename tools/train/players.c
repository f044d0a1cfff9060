#include "tools/train/players.h"

#include "search/progress/progress.h"
#include "search/score.h"
#include "search/tactics/raids.h"
#include "tools/train/branches.h"

enum {
    EXPLORING_PERCENT = 4,
    MOST_QUIET_TURNS = 50,  /* without a loss, after which a game is broken off */
    RESIGNING_PERCENT = 50, /* of the games; the rest teach how to finish */
    RAID_EFFORT = 40000
};

/* Added to a side's count of quiet turns: from a late advance, to one at full speed at once. */
enum { LEAST_QUIET_TURNS = -6, QUIET_TURNS_RANGE = 17 };

SIMD_DISPATCH(raids_find_win)

static SearchReport think(Players *players, int nodes, int level, int quiet_turns) {
    SearchSettings settings = {.path = simd_best(),
                               .threads = 1,
                               .multi_pv = 1,
                               .level = level,
                               .seed = random_next(&players->random),
                               .quiet_turns = quiet_turns};
    return searcher_run(players->searchers[players->replay.position.turn.side],
                        &players->replay.position, &(SearchLimits){.nodes = (uint64_t)nodes},
                        &settings, &(SearchSignals){false, false}, (SearchListener){0});
}

/* The search only ever chooses positions that it likes, so now and then a weak turn shows what the
 * others are worth. */
static PlayedTurn search_turn(Players *players, int nodes, int quiet_turns) {
    SearchReport report = think(players, nodes, MAX_LEVEL, quiet_turns);
    PlayedTurn turn = {plan_empty(), (int16_t)report.raw_score,
                       !report.mate && random_below(&players->random, 100) < EXPLORING_PERCENT};
    if (turn.explored)
        report = think(players, nodes, random_below(&players->random, MAX_LEVEL / 2), quiet_turns);
    for (int index = 0; index < report.line.turns[0].count; index++)
        turn.plan = plan_with(turn.plan, report.line.turns[0].actions[index]);
    return turn;
}

/* A short search misses most forced wins, and the net would learn that raids are harmless. A side
 * that is behind seldom has one, and to one that is far ahead it adds little. */
static RaidResult find_win(Players *players, const PlayedGame *game) {
    int lead = game->count ? -game->turns[game->count - 1].score : 0;
    RaidQuery query = {
        .max_turns = RAID_MAX_TURNS, .effort = RAID_EFFORT, .seed = random_next(&players->random)};
    return lead < 0 || (lead > RESIGNING_SCORE && !score_is_decided(lead))
               ? (RaidResult){0}
               : raids_find_win_on[simd_best()](&players->replay.position, query);
}

/* Returns the turn's score. */
static int play_turn(Players *players, PlayedGame *game, int nodes, int quiet_turns) {
    RaidResult win = find_win(players, game);
    PlayedTurn *turn = &game->turns[game->count++];
    *turn = win.turns ? (PlayedTurn){win.line[0], (int16_t)score_win_in(win.turns, 0), false}
                      : search_turn(players, nodes, quiet_turns);
    turn->plan = replay_turn(&players->replay, turn->plan);
    return turn->score;
}

static int pieces_of(const Position *position) {
    return progress_targets(&position->armies[NORTH]) + progress_targets(&position->armies[SOUTH]);
}

void players_play(Players *players, PlayedGame *game, int nodes) {
    const Position *position = &players->replay.position;
    replay_start(&players->replay, game);
    int most_turns = game->branch ? BRANCH_TURNS : MAX_GAME_TURNS;
    bool may_resign = !game->branch && random_below(&players->random, 100) < RESIGNING_PERCENT;
    /* How soon each side starts to advance, so that both attack and defence are learnt. */
    int quiet_turns[SIDES] = {0};
    for (Side side = NORTH; side <= SOUTH; side++)
        quiet_turns[side] = LEAST_QUIET_TURNS + random_below(&players->random, QUIET_TURNS_RANGE);
    int quiet = 0;
    int lopsided = 0;
    game->count = 0;
    while (!outcome_is_over(position->outcome) && game->count < most_turns &&
           quiet < MOST_QUIET_TURNS && !(may_resign && lopsided > SIDES)) {
        int pieces = pieces_of(position);
        int score = play_turn(players, game, nodes, quiet_turns[position->turn.side]);
        lopsided = abs(score) >= RESIGNING_SCORE ? lopsided + 1 : 0;
        quiet = pieces_of(position) == pieces ? quiet + 1 : 0;
    }
}
