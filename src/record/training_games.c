#include "src/record/training_games.h"

#include "src/base/checksum.h"
#include "src/game/bitboard.h"

#define MAGIC "MGAM"

enum { MAGIC_BYTES = 4, HEADER_BYTES = MAGIC_BYTES + 4, CHECKSUM_BYTES = 4 };
enum { EXPLORED = 8, ATTACKS = 16, PRESSING = 32, SQUARE_BITS = 9 };

static void put(Text *bytes, int width, uint32_t value) {
    for (int index = 0; index < width; index++)
        text_append_char(bytes, (char)(value >> 8 * index));
}

/* Past the end it gives zeros, and makes `rest` empty. */
static uint32_t take(Span *rest, int width) {
    uint32_t value = 0;
    for (int index = 0; index < width && rest->length; index++) {
        value |= (uint32_t)(uint8_t)*rest->start << 8 * index;
        *rest = span_after(*rest, 1);
    }
    return value;
}

static uint32_t cell_code(Cell cell) {
    return cell.terrain + 8U * (cell.occupied ? 1U + cell.side * UNIT_KINDS + cell.kind : 0);
}

static void put_turn(Text *bytes, const PlayedTurn *turn) {
    const Plan *plan = &turn->plan;
    put(bytes, 1,
        plan->count + EXPLORED * turn->explored + PRESSING * turn->pressing +
            ATTACKS * (plan->target != NO_SQUARE));
    put(bytes, 2, (uint16_t)turn->score);
    for (const Move *move = plan->moves; move < plan->moves + plan->count; move++)
        put(bytes, 2, move->from + (window_cell_of(move->from, move->to) << SQUARE_BITS));
    if (plan->target != NO_SQUARE)
        put(bytes, 2, plan->target);
}

void games_write(Text *bytes, const PlayedGame *game) {
    size_t start = bytes->length;
    text_append(bytes, MAGIC);
    put(bytes, 2, GAMES_VERSION);
    put(bytes, 2, 0);
    put(bytes, 4, game->rules);
    put(bytes, 1, game->start.turn.side + SIDES * game->kind);
    for (int square = 0; square < SQUARES; square++)
        if (cell_code(game->start.cells[square]))
            put(bytes, 2, square + (cell_code(game->start.cells[square]) << SQUARE_BITS));
    put(bytes, 2, 0);
    for (int index = 0; index < game->count; index++)
        put_turn(bytes, &game->turns[index]);
    size_t length = bytes->length - start;
    bytes->bytes[start + HEADER_BYTES - 2] = (char)length;
    bytes->bytes[start + HEADER_BYTES - 1] = (char)(length >> 8);
    put(bytes, CHECKSUM_BYTES, checksum_of(span_after(text_span(bytes), start)));
}

/* The checks are those that position_init relies on. */
static bool take_start(Span *rest, Setup *start) {
    int units[SIDES] = {0};
    int terrains[TERRAIN_SOUTH_ARSENAL + 1] = {0};
    for (uint32_t word = take(rest, 2); word; word = take(rest, 2)) {
        uint32_t square = word % bit(SQUARE_BITS);
        uint32_t terrain = (word >> SQUARE_BITS) % 8;
        uint32_t unit = (word >> SQUARE_BITS) / 8;
        Side side = unit > UNIT_KINDS ? SOUTH : NORTH;
        if (square >= SQUARES || terrain > TERRAIN_SOUTH_ARSENAL || unit > SIDES * UNIT_KINDS ||
            (unit && terrain == TERRAIN_MOUNTAIN))
            return false;
        start->cells[square] = (Cell){(uint8_t)terrain, unit != 0, (uint8_t)side,
                                      (uint8_t)(unit ? (unit - 1) % UNIT_KINDS : 0)};
        units[side] += unit != 0;
        terrains[terrain]++;
    }
    return int_max(units[NORTH], units[SOUTH]) <= MAX_UNITS &&
           int_max(terrains[TERRAIN_NORTH_ARSENAL], terrains[TERRAIN_SOUTH_ARSENAL]) <=
               MAX_ARSENALS;
}

static bool take_turn(Span *rest, PlayedTurn *turn) {
    uint32_t flags = take(rest, 1);
    Plan *plan = &turn->plan;
    *turn = (PlayedTurn){plan_empty(), (int16_t)take(rest, 2), flags & EXPLORED, flags & PRESSING};
    if (flags % EXPLORED > MOVES_PER_TURN)
        return false;
    while (plan->count < flags % EXPLORED) {
        uint32_t word = take(rest, 2);
        Square from = (Square)(word % bit(SQUARE_BITS));
        int cell = (int)(word >> SQUARE_BITS);
        if (from >= SQUARES || cell >= WINDOW_CELLS ||
            !square_exists(square_row(from) + cell / WINDOW_SIDE - 2,
                           square_column(from) + cell % WINDOW_SIDE - 2))
            return false;
        plan->moves[plan->count++] = (Move){from, window_square(from, cell)};
    }
    if (flags & ATTACKS)
        plan->target = (Square)(take(rest, 2) % SQUARES);
    return true;
}

static bool read_body(Span body, uint32_t version, PlayedGame *game) {
    game->rules = take(&body, version == 1 ? 2 : 4);
    uint32_t flags = take(&body, 1);
    game->kind = (GameKind)(flags / SIDES);
    game->start = (Setup){.turn = turn_state_begin((Side)(flags % SIDES), 1)};
    bool sound = game->rules < bit(RULE_SWITCHES) && game->kind < GAME_KINDS &&
                 take_start(&body, &game->start);
    for (game->count = 0; sound && body.length; game->count++)
        sound = game->count < MAX_GAME_TURNS && take_turn(&body, &game->turns[game->count]);
    return sound;
}

bool games_begin(Span bytes) {
    return bytes.length >= MAGIC_BYTES && memcmp(bytes.start, MAGIC, MAGIC_BYTES) == 0;
}

GameStatus games_take(Span *rest, PlayedGame *game) {
    Span body = *rest;
    take(&body, MAGIC_BYTES);
    uint32_t version = take(&body, 2);
    size_t length = take(&body, 2);
    if (games_begin(*rest) && length >= HEADER_BYTES && length + CHECKSUM_BYTES <= rest->length) {
        Span after = span_after(*rest, length);
        if (take(&after, CHECKSUM_BYTES) == checksum_of((Span){rest->start, length})) {
            *rest = after;
            body.length = length - HEADER_BYTES;
            return version > GAMES_VERSION          ? GAME_NEWER
                   : read_body(body, version, game) ? GAME_READ
                                                    : GAME_DAMAGED;
        }
    }
    /* It stops short of the end of a full buffer, where a record's first bytes might be. */
    size_t most = rest->length < MAX_GAME_BYTES ? rest->length : MAX_GAME_BYTES - MAGIC_BYTES;
    size_t skipped = 1;
    while (skipped < most && !games_begin(span_after(*rest, skipped)))
        skipped++;
    *rest = span_after(*rest, skipped);
    return GAME_DAMAGED;
}
