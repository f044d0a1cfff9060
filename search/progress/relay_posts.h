/* Where the relays should stand, so that their lines reach both the army and its goal. */
#pragma once

#include "search/eval/distances.h"

enum { MOST_POSTS = 2 };

typedef struct {
    int count;
    int relays[MOST_POSTS];
    Square squares[MOST_POSTS];
    Bitboard lit; /* by the arsenals and from the posts */
} Posts;

/* For some of the mover's units: the relays among them are to serve the fighters. Each `variety`
 * but 0 blurs the costs in its own way, to find other posts. */
void posts_choose(Posts *posts, const Distances *distances, const Position *position,
                  const uint8_t to_goal[SQUARES], UnitSet units, uint64_t variety);
