#include "search/campaign/route.h"

enum { DARK_STEP = 3, ENEMY_STEP = 12, QUEUE_SIZE = 512 };

void route_chart(uint8_t route[SQUARES], const Position *position, Goal goal, const Bitboard *lit) {
    const Bitboard *enemies = &position->occupied[side_other(position->turn.side)];
    Square queue[QUEUE_SIZE] = {goal.square};
    bool queued[SQUARES] = {false};
    memset(route, UINT8_MAX, SQUARES);
    route[goal.square] = 0;
    for (unsigned head = 0, tail = 1; head != tail; head++) {
        Square square = queue[head % QUEUE_SIZE];
        queued[square] = false;
        int cost =
            route[square] + (square_distance(square, goal.square) < goal.radius       ? 0
                             : bitboard_has(enemies, square) && square != goal.square ? ENEMY_STEP
                             : bitboard_has(lit, square)                              ? ROUTE_STEP
                                                                                      : DARK_STEP);
        FOR_EACH_BIT (cell, position->map->passable[square] & WINDOW_NEIGHBOURS) {
            Square next = window_square(square, cell);
            if (cost >= route[next])
                continue;
            route[next] = (uint8_t)cost;
            if (!queued[next])
                queue[tail++ % QUEUE_SIZE] = next;
            queued[next] = true;
        }
    }
}
