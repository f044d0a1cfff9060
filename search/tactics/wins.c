#include "search/tactics/wins.h"

#include "search/base/params.h"
#include "search/tactics/capture_search.h"
#include "search/tactics/line_cuts.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/partial_turn.h"
#include "search/tactics/reconnect.h"
#include "src/game/army.h"
#include "src/game/bearing.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

typedef struct {
    const Position *start;
    Side side, enemy;
    int effort;
    int *budget;
    Plan *plan;
} WinSearch;

/* How the turn is to end: with a kill, with a raid, or with neither. */
typedef struct {
    int victim;
    Square arsenal;
    bool needs_collapse; /* else the kill or the raid wins by itself */
    bool cuts_victim;    /* the victim is to be offline too */
} Finish;

/* An arsenal's line to the nearest unit that it lights. */
typedef struct {
    Square source;
    Bearing bearing;
    int unit;
} LitLine;

static bool search_node(WinSearch *search, const Position *position, Finish finish);

static bool is_won(WinSearch *search, const Position *position, Plan ending) {
    Position after;
    Plan played = ending;
    make_turn(position, &played, &after);
    if (!outcome_is_win(after.outcome) || after.outcome.winner != search->side)
        return false;
    *search->plan = partial_plan(search->start, position, ending);
    return true;
}

static bool search_move(WinSearch *search, const Position *position, int unit, Square to,
                        Finish finish) {
    Position after;
    Move move = {army_square(&position->armies[search->side], unit), to};
    if (--*search->budget < 0 || !make_turn_extend(search->start, position, move, &after))
        return false;
    if (after.turn.side != search->side)
        return is_won(search, position, ending_raid(move));
    return search_node(search, &after, finish);
}

/* Reconnects some of the units, which would then have to move. */
static bool try_links(WinSearch *search, const Position *position, UnitSet units, Finish finish) {
    UnitSet offline = units & ~position->moved & ~position->armies[search->side].online;
    int moves = partial_moves_left(position);
    if (!offline || moves < 2)
        return false;
    Link links[MAX_LINKS];
    int count = reconnect_find(position, offline, moves > 2, links, search->budget);
    for (int index = 0; index < count; index++) {
        /* The later links keep half, or a chain that leads nowhere would use it all. */
        int kept = *search->budget / 2;
        *search->budget -= kept;
        bool wins = (index < MOST_LINKS_TRIED || !links[index].reconnected) &&
                    search_move(search, position, links[index].unit, links[index].to, finish);
        *search->budget += kept;
        if (wins)
            return true;
    }
    return false;
}

/* The troops that would be near enough to move there, were they online. */
static UnitSet troops_near(const WinSearch *search, const Position *position, Square square) {
    const Army *army = &position->armies[search->side];
    return army_steps_to(army, square) & army->troops & ~position->moved;
}

static bool can_raid(const WinSearch *search, const Position *position, Square arsenal) {
    return !position->turn.attack_spent && !bitboard_has(&position->units, arsenal) &&
           troops_near(search, position, arsenal);
}

static bool can_attack(const WinSearch *search, const Position *position, int victim) {
    const Army *enemy = &position->armies[search->enemy];
    return !position->turn.attack_spent &&
           capture_units_near(&position->armies[search->side], enemy->row[victim],
                              enemy->column[victim]);
}

static bool try_raid(WinSearch *search, const Position *position, Finish finish) {
    UnitSet near = troops_near(search, position, finish.arsenal);
    const Army *army = &position->armies[search->side];
    FOR_EACH_BIT (unit, line_cuts_reachers(position, search->side, near & movegen_ready(position),
                                           finish.arsenal))
        if (is_won(search, position, ending_raid((Move){army_square(army, unit), finish.arsenal})))
            return true;
    return try_links(search, position, near, finish);
}

/* Finds a line that the finish would leave lit. */
static bool find_lit_line(const WinSearch *search, const Position *position, Finish finish,
                          LitLine *line) {
    const Army *enemy = &position->armies[search->enemy];
    UnitSet doomed = finish.victim == NO_UNIT ? 0 : bit(finish.victim);
    UnitSet wanted = (finish.needs_collapse ? ~doomed : 0) | (finish.cuts_victim ? doomed : 0);
    *line = (LitLine){.bearing.distance = OFF_THE_LINES};
    for (int index = 0; index < enemy->arsenal_count; index++) {
        const Source *source = position_arsenal(position, search->enemy, index);
        FOR_EACH_BIT (unit, source->square == finish.arsenal ? 0 : source->lights & wanted) {
            Bearing bearing =
                bearing_of(enemy->row[unit] - source->row, enemy->column[unit] - source->column);
            if (bearing.distance < line->bearing.distance)
                *line = (LitLine){source->square, bearing, unit};
        }
    }
    return line->bearing.distance != OFF_THE_LINES;
}

static bool try_cutting(WinSearch *search, const Position *position, LitLine line, Finish finish) {
    UnitSet able = partial_able_units(search->start, position);
    UnitSet near_line = 0;
    for (int distance = 1; distance < line.bearing.distance; distance++) {
        Square square = (Square)(line.source + distance * direction_step(line.bearing.direction));
        UnitSet near = troops_near(search, position, square);
        if (!near || bitboard_has(&position->units, square))
            continue;
        near_line |= near;
        FOR_EACH_BIT (unit, line_cuts_reachers(position, search->side, near & able, square))
            if (search_move(search, position, unit, square, finish))
                return true;
    }
    return try_links(search, position, near_line & ~able, finish);
}

/* The attack may take care of one line: by killing its only unit, or destroying its arsenal. */
static bool try_finishing_line(WinSearch *search, const Position *position, LitLine line) {
    return (can_attack(search, position, line.unit) &&
            search_node(search, position, (Finish){line.unit, NO_SQUARE, true, false})) ||
           (can_raid(search, position, line.source) &&
            search_node(search, position, (Finish){NO_UNIT, line.source, true, false}));
}

static bool search_node(WinSearch *search, const Position *position, Finish finish) {
    if (*search->budget <= 0)
        return false;
    LitLine line;
    if (find_lit_line(search, position, finish, &line))
        return try_cutting(search, position, line, finish) ||
               (finish.victim == NO_UNIT && finish.arsenal == NO_SQUARE &&
                try_finishing_line(search, position, line));
    if (finish.arsenal != NO_SQUARE)
        return try_raid(search, position, finish);
    if (finish.victim == NO_UNIT)
        return is_won(search, position, plan_empty());
    CaptureQuery query = {finish.victim, search->effort, GOAL_WIN, 0};
    if (capture_search(search->start, position, query, search->budget, search->plan) ==
        CAPTURE_KILLS)
        return true;
    /* Offline, it has neither support nor, unless it is a relay, a defense of its own. */
    finish.cuts_victim = true;
    return find_lit_line(search, position, finish, &line) &&
           try_cutting(search, position, line, finish);
}

static bool search_finishes(WinSearch *search, const Position *position) {
    const Army *enemy = &position->armies[search->enemy];
    if (enemy->arsenal_count == 1 && rules_have(position->rules, RULE_NETWORKS)) {
        Square arsenal = position_arsenal(position, search->enemy, 0)->square;
        if (can_raid(search, position, arsenal) &&
            try_raid(search, position, (Finish){NO_UNIT, arsenal, false, false}))
            return true;
    }
    UnitSet troops = enemy->alive & enemy->troops;
    UnitSet relays = enemy->alive & enemy->relays;
    bool collapses = rules_have(position->rules, RULE_COLLAPSE_LOSES) &&
                     rules_have(position->rules, RULE_NETWORKS);
    if (collapses && !relays &&
        search_node(search, position, (Finish){NO_UNIT, NO_SQUARE, true, false}))
        return true;
    bool last_troop = bits_count(troops) == 1;
    UnitSet victims = last_troop ? troops : 0;
    victims |= collapses && bits_count(relays) == 1 ? relays : 0;
    FOR_EACH_BIT (victim, victims)
        if (can_attack(search, position, victim) &&
            search_node(search, position,
                        (Finish){victim, NO_SQUARE, troops != bit(victim), false}))
            return true;
    return false;
}

static bool search_retreats(WinSearch *search, const Position *position) {
    Square from = position->turn.must_retreat;
    int unit = army_unit_at(&position->armies[search->side], from);
    FOR_EACH_BIT (cell, movegen_destinations(position, search->side, unit)) {
        Move move = {from, window_square(from, cell)};
        Position after;
        position_copy(&after, position);
        make_move(&after, unit, move.to);
        --*search->budget;
        if (after.turn.side != search->side ? is_won(search, position, ending_raid(move))
                                            : search_finishes(search, &after))
            return true;
    }
    return false;
}

bool wins_find(const Position *position, int effort, int *budget, Plan *plan) {
    Side side = position->turn.side;
    const Army *enemy = &position->armies[side_other(side)];
    if (enemy->arsenal_count > 1 && bits_count(enemy->alive & enemy->relays) > 1 &&
        bits_count(enemy->alive & enemy->troops) > 1)
        return false;
    WinSearch search = {position, side, side_other(side), effort, NULL, plan};
    search.budget = budget;
    return position->turn.must_retreat == NO_SQUARE ? search_finishes(&search, position)
                                                    : search_retreats(&search, position);
}
