#include "tools/train/players.h"

#include "search/base/score.h"
#include "src/game/army.h"
#include "src/platform/memory.h"
#include "tools/train/branches.h"

enum {
    EXPLORING_PERCENT = 4,
    RESIGNING_PERCENT = 60, /* of the games; the rest teach how to finish */
    MOST_RESTRAINT = 60     /* either way; see SearchSettings */
};

/* After so many turns without a loss a game is broken off. */
enum { LONGEST_STAND_OFF = 60, LONGEST_SIEGE = 120 };

enum { SIEGE_HEAD_START = 8 };

/* Armies further apart than this cannot come to blows in a turn, and in two. */
enum { CONTACT = 4, APPROACH = 7 };

/* Out of reach a turn matters less, and gets only this part of the nodes. */
enum { CHEAP_DIVISOR = 2 };

/* How a side plays a game, drawn at random. */
typedef struct {
    int restraint;
    bool besieged;
    int alertness; /* then the percentage of turns in contact that it does not pass */
} Temper;

typedef struct {
    Lull lull;
    int quiet;    /* as the lull's turns, but only of this game, and with no limit */
    int lopsided; /* turns in a row with a score to resign at */
} Course;

Players *players_create(int count) {
    Players *players = memory_aligned(count, sizeof *players);
    for (int index = 0; index < SIDES * count; index++)
        players[index / SIDES].searchers[index % SIDES] = heap_check(searcher_create(1));
    return players;
}

void players_destroy(Players *players, int count) {
    for (int index = 0; index < SIDES * count; index++)
        searcher_destroy(players[index / SIDES].searchers[index % SIDES]);
    memory_free(players);
}

void players_seat(Players *players, Side side, const Net *net, const Net *opponent) {
    searcher_set_net(players->searchers[side], net);
    searcher_set_net(players->searchers[side_other(side)], opponent);
}

static PlayedTurn think(Players *players, int nodes, SearchSettings settings) {
    const Position *position = &players->replay.position;
    settings.path = simd_best();
    settings.threads = settings.multi_pv = 1;
    settings.seed = random_next(&players->random);
    SearchReport report = searcher_run(players->searchers[position->turn.side], position,
                                       &(SearchLimits){.nodes = (uint64_t)nodes}, &settings,
                                       &(SearchSignals){false, false}, (SearchListener){0});
    return (PlayedTurn){plan_of_turn(report.line.turns), (int16_t)report.raw_score, false,
                        report.pressing};
}

static bool armies_within(const Position *position, int distance) {
    const Army *north = &position->armies[NORTH];
    const Army *south = &position->armies[SOUTH];
    FOR_EACH_BIT (unit, north->alive)
        if (south->alive & army_within(south, north->row[unit], north->column[unit], distance))
            return true;
    return false;
}

static PlayedTurn practise_turn(Players *players, Temper temper, int nodes, int lead,
                                const Lull *lull) {
    const Position *position = &players->replay.position;
    Random *random = &players->random;
    if (temper.besieged &&
        (!armies_within(position, CONTACT) || random_below(random, 100) >= temper.alertness))
        return (PlayedTurn){plan_empty(), (int16_t)(score_is_decided(lead) ? 0 : lead), true,
                            false};

    nodes = armies_within(position, APPROACH) ? nodes : int_max(nodes / CHEAP_DIVISOR, 1);
    SearchSettings settings = {.level = MAX_LEVEL, .lull = *lull, .restraint = temper.restraint};
    PlayedTurn turn = think(players, nodes, settings);
    /* The search only ever chooses positions that it likes, so now and then a weak turn shows what
     * the others are worth. */
    turn.explored = !score_is_decided(turn.score) && random_below(random, 100) < EXPLORING_PERCENT;
    settings.level = random_below(random, MAX_LEVEL / 2);
    if (turn.explored)
        turn.plan = think(players, nodes, settings).plan;
    return turn;
}

static void play_turn(Players *players, PlayedGame *game, PlayedTurn turn, Course *course) {
    turn.plan = replay_turn(&players->replay, turn.plan);
    game->turns[game->count++] = turn;
    course->lopsided = abs(turn.score) >= RESIGNING_SCORE ? course->lopsided + 1 : 0;
    lull_add_turn(&course->lull, &players->replay.position, turn.plan.count);
    course->quiet = course->lull.quiet_turns ? course->quiet + 1 : 0;
}

static Temper draw_temper(Random *random, bool besieged) {
    static const int alertness[] = {10, 50, 100, 100};
    Temper temper = {.besieged = besieged};
    temper.restraint = besieged ? 100 : random_below(random, 2 * MOST_RESTRAINT) - MOST_RESTRAINT;
    temper.alertness = alertness[random_below(random, sizeof alertness / sizeof *alertness)];
    return temper;
}

void players_practise(Players *players, PlayedGame *game, int nodes) {
    const Position *position = &players->replay.position;
    replay_start(&players->replay, game);
    int most_turns = game->kind == GAME_BRANCH ? BRANCH_TURNS : MAX_GAME_TURNS;
    bool may_resign =
        game->kind != GAME_BRANCH && random_below(&players->random, 100) < RESIGNING_PERCENT;
    bool is_siege = game->kind == GAME_SIEGE;
    Temper tempers[SIDES]; /* of the side that moves first, and of the other */
    for (int index = 0; index < SIDES; index++)
        tempers[index] = draw_temper(&players->random, is_siege && index);
    Course course = {.lull = lull_at(position)};
    /* A siege begins as if its enemy had stood still for a while. */
    course.lull.quiet_turns = is_siege ? SIDES * SIEGE_HEAD_START : 0;
    course.lull.idle_turns[side_other(position->turn.side)] = is_siege ? SIEGE_HEAD_START : 0;
    for (game->count = 0; !outcome_is_over(position->outcome) && game->count < most_turns &&
                          course.quiet < (is_siege ? LONGEST_SIEGE : LONGEST_STAND_OFF) &&
                          !(may_resign && course.lopsided > SIDES);) {
        int lead = game->count ? -game->turns[game->count - 1].score : 0;
        Temper temper = tempers[game->count % SIDES];
        play_turn(players, game, practise_turn(players, temper, nodes, lead, &course.lull),
                  &course);
    }
}

void players_compete(Players *players, PlayedGame *game, int nodes) {
    const Position *position = &players->replay.position;
    replay_start(&players->replay, game);
    Course course = {.lull = lull_at(position)};
    for (game->count = 0; !outcome_is_over(position->outcome) && game->count < MAX_GAME_TURNS &&
                          course.quiet < LONGEST_STAND_OFF && course.lopsided <= SIDES;)
        play_turn(players, game,
                  think(players, nodes, (SearchSettings){.level = MAX_LEVEL, .lull = course.lull}),
                  &course);
}
