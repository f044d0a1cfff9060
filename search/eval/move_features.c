#include "search/eval/move_features.h"

#include "src/game/lines.h"

enum { SLOW_FIGHTER, SWIFT_FIGHTER, ANY_RELAY, UNIT_CLASSES, CHANGES = 5 };

typedef struct {
    const Position *position;
    const Distances *distances;
    Side side;
    bool pressing;
    Outline outlines[SIDES];
} Extraction;

/* For each cell of the window around one unit. */
typedef struct {
    uint8_t placements[PLACEMENTS][LANES];
    uint8_t range[LANES];
    Window lit[RELATIONS];
} Surroundings;

LANES_INLINE Window cells_lit(const Position *position, Side side, const Army *cells,
                              UnitSet ignored) {
    Window lit = 0;
    for (uint64_t rest = army_sources(&position->armies[side]) & ~(uint64_t)ignored; rest;
         rest &= rest - 1) {
        const Source *source = &position->sources[__builtin_ctzll(rest)][side];
        lit |= units_on_lines(cells, source->row, source->column, lengths_load(source->length));
    }
    return lit;
}

static inline void measure_window(const Extraction *work, int unit, Surroundings *around) {
    const Army *army = &work->position->armies[work->side];
    const Army *enemy = &work->position->armies[side_other(work->side)];
    UnitSet itself = army->relays & bit(unit);
    Army cells;
    Offsets from_corner = window_offsets(-army->row[unit], -army->column[unit]);
    lanes_store(cells.row, from_corner.rows);
    lanes_store(cells.column, from_corner.columns);
    Lanes steps[PLACEMENTS];
    placements_measure(work->position, work->outlines, work->side, &cells, itself, steps);
    for (int placement = 0; placement < PLACEMENTS; placement++)
        lanes_store(around->placements[placement], steps[placement]);
    lanes_store(around->range, steps_to_nearest(&cells, enemy, enemy->alive & ~enemy->relays));
    around->lit[RELATION_FRIEND] = cells_lit(work->position, work->side, &cells, itself);
    around->lit[RELATION_ENEMY] = cells_lit(work->position, side_other(work->side), &cells, 0);
}

/* How many other units a relay would light from a square. */
static inline int load_at(const Extraction *work, int relay, Square square) {
    Source source = source_at(square);
    trace_lines(work->position, work->side, &source);
    return bits_count(source.lights & ~bit(relay));
}

static inline uint8_t change_of(int class, int before, int after) {
    return (uint8_t)(class * CHANGES + int_clamp(after - before, -2, 2) + 2);
}

static inline void put_marches(const Extraction *work, int unit, int class, MoveFeatures *moves,
                               int count) {
    const Distances *distances = work->distances;
    Square from = army_square(&work->position->armies[work->side], unit);
    Square goal = work->outlines[side_other(work->side)].middle;
    bool posted = class == ANY_RELAY && rules_have(work->position->rules, RULE_NETWORKS);
    PostCosts costs;
    if (posted)
        post_costs_init(&costs, distances, work->position, work->side, unit, goal);
    int before = posted ? steps_to_post(&costs, distances, from) : distances->march[goal][from];
    for (MoveFeatures *move = moves; move < moves + count; move++) {
        Square to = square_at(move->row, move->column);
        int after = posted ? steps_to_post(&costs, distances, to) : distances->march[goal][to];
        move->traits[MOVE_MARCH] = 1 + change_of(class, before, after);
    }
}

static inline void add_moves(const Extraction *work, int unit, MoveList *list) {
    const Position *position = work->position;
    const Army *army = &position->armies[work->side];
    Square from = army_square(army, unit);
    Window open = position->map->passable[from];
    Window cells =
        open & WINDOW_NEIGHBOURS & ~bitboard_window(&position->occupied[!work->side], from);
    cells = (bits_have(army->swift, unit) ? window_spread(cells) : cells) & open &
            ~bitboard_window(&position->units, from);
    if (!cells)
        return;
    int class = bits_have(army->relays, unit) ? ANY_RELAY : bits_have(army->swift, unit);
    int load = class == ANY_RELAY ? load_at(work, unit, from) : 0;
    int walks_before[WALKS];
    distances_from(work->distances, position, work->side, from, walks_before);
    Surroundings around;
    measure_window(work, unit, &around);

    FOR_EACH_BIT (cell, cells) {
        int rows = cell / WINDOW_SIDE - 2;
        int columns = cell % WINDOW_SIDE - 2;
        Square to = window_square(from, cell);
        MoveFeatures *move = &list->moves[list->count++];
        uint8_t *traits = move->traits;
        move->unit = (uint8_t)unit;
        move->row = (int8_t)(army->row[unit] + rows);
        move->column = (int8_t)(army->column[unit] + columns);
        int shape = 2 * (int_max(abs(rows), abs(columns)) - 1) + int_min(abs(rows), abs(columns));
        traits[MOVE_STEP] = (uint8_t)(class * CHANGES + shape);
        traits[MOVE_GROUND] = (uint8_t)terrain_ground(position->map, to);
        traits[MOVE_LIT] = (uint8_t)(class * CHANGES + bits_have(around.lit[0], cell) +
                                     2 * bits_have(around.lit[1], cell));
        traits[MOVE_LOAD] = class == ANY_RELAY
                                ? (uint8_t)(int_clamp(load_at(work, unit, to) - load, -7, 7) + 8)
                                : 0;
        traits[MOVE_FEED] =
            (uint8_t)(class * CHANGES + int_min(around.placements[PLACEMENT_FEED][cell], 4));
        traits[MOVE_RANGE] = change_of(class, around.range[WINDOW_CENTRE], around.range[cell]);
        for (int index = 0; index < PLACEMENTS; index++)
            traits[MOVE_PLACEMENTS + index] = change_of(
                class, around.placements[index][WINDOW_CENTRE], around.placements[index][cell]);
        int walks[WALKS];
        distances_from(work->distances, position, work->side, to, walks);
        for (int index = 0; index < WALKS; index++)
            traits[MOVE_WALKS + index] = change_of(class, walks_before[index], walks[index]);
        traits[MOVE_MARCH] = 0;
    }
    if (work->pressing)
        put_marches(work, unit, class, list->moves + list->count - bits_count(cells),
                    bits_count(cells));
}

LANES_INLINE void mark_danger(uint8_t buckets[MAX_UNITS], const ArmyFeatures *army,
                              UnitSet victim) {
    UnitSet sets[] = {army->threatened | army->hanging | victim, army->hanging | victim, victim};
    Lanes marked = lanes_load(army->bucket);
    for (int danger = THREATENED; danger < DANGERS; danger++)
        marked =
            lanes_add(marked, lanes_and(lanes_from_bits(sets[danger - 1]), lanes_splat(BUCKETS)));
    lanes_store(buckets, marked);
}

void move_features_extract(const PartialTurn *turn, const Distances *distances, MoveList *list) {
    Extraction work;
    work.position = turn->after;
    work.distances = distances;
    work.pressing = turn->pressing;
    work.side = turn->before->turn.side;
    for (Side side = NORTH; side <= SOUTH; side++)
        outline_init(&work.outlines[side], turn->after, side);

    bool has_victim = turn->victim != NO_UNIT;
    const ArmyFeatures *armies = turn->features->armies;
    mark_danger(list->buckets[ROLE_MOVER], &armies[ROLE_MOVER], 0);
    mark_danger(list->buckets[ROLE_OPPONENT], &armies[ROLE_OPPONENT],
                has_victim ? bit(turn->victim) : 0);
    list->stage = (uint8_t)(4 * (turn->before->turn.move_count + turn->plan->count) +
                            2 * (turn->plan->target != NO_SQUARE) + has_victim);

    const Army *before = &turn->before->armies[work.side];
    const Army *after = &turn->after->armies[work.side];
    UnitSet unmoved = after->alive & ~turn->before->moved & lanes_same(before->row, after->row) &
                      lanes_same(before->column, after->column);
    list->count = 0;
    FOR_EACH_BIT (unit, unmoved & (army_active(before) | army_active(after)))
        add_moves(&work, unit, list);
}
