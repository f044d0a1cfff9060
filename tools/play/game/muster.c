#include "tools/play/game/muster.h"

#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/platform/memory.h"
#include "tools/play/view/words.h"

static const int ARMY[UNIT_KINDS] = {9, 4, 1, 1, 1, 1};

static int count_left(const Setup *draft, UnitKind kind) {
    int left = ARMY[kind];
    for (int square = 0; square < SQUARES; square++)
        left -= draft->cells[square].occupied && draft->cells[square].kind == kind;
    return left;
}

int muster_left(const Muster *muster, UnitKind kind) {
    return count_left(&muster->drafts[muster->current], kind);
}

bool muster_is_complete(const Muster *muster) {
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++)
        if (muster_left(muster, kind))
            return false;
    return true;
}

void muster_turn_kind(Muster *muster, int direction) {
    for (int tries = 0; tries < UNIT_KINDS; tries++) {
        muster->kind = (UnitKind)(((int)muster->kind + UNIT_KINDS + direction) % UNIT_KINDS);
        if (muster_left(muster, muster->kind))
            return;
    }
}

static void refresh(Muster *muster) {
    position_init(&muster->view, &muster->map, &muster->drafts[muster->current], muster->rules);
    if (!muster_left(muster, muster->kind))
        muster_turn_kind(muster, 1);
}

static void keep(Muster *muster, const Setup *draft) {
    if (muster->current == MUSTER_HISTORY - 1)
        memmove(muster->drafts, muster->drafts + 1, muster->current-- * sizeof *draft);
    muster->newest = ++muster->current;
    muster->drafts[muster->current] = *draft;
    refresh(muster);
}

static Setup without_units(const Setup *setup) {
    Setup bare = *setup;
    for (int square = 0; square < SQUARES; square++)
        bare.cells[square] = (Cell){.terrain = setup->cells[square].terrain};
    return bare;
}

static void put(Setup *setup, Square square, Side side, UnitKind kind) {
    setup->cells[square] = (Cell){setup->cells[square].terrain, true, (uint8_t)side, (uint8_t)kind};
}

static const char *why_not(const Setup *draft, Side side, Square square) {
    if ((square_row(square) < ROWS / 2) != (side == NORTH))
        return side == NORTH ? "is outside North's territory, rows A to J"
                             : "is outside South's territory, rows K to T";
    if (draft->cells[square].terrain == TERRAIN_MOUNTAIN)
        return "is a mountain";
    return draft->cells[square].occupied ? "is taken" : NULL;
}

static Square nearest_free(const Setup *draft, Side side, Square wanted) {
    Square best = NO_SQUARE;
    for (int index = 0; index < SQUARES; index++) {
        Square square = (Square)index;
        if (!why_not(draft, side, square) &&
            (best == NO_SQUARE || square_distance(square, wanted) < square_distance(best, wanted)))
            best = square;
    }
    return best;
}

static void fill(Setup *draft, Side side, Random *random) {
    Setup model;
    deployment_setup(deployment_choose(random), &model);
    for (int square = 0; square < SQUARES; square++) {
        Cell cell = model.cells[square];
        if (cell.occupied && cell.side == side && count_left(draft, cell.kind))
            put(draft, nearest_free(draft, side, (Square)square), side, cell.kind);
    }
}

void muster_settle(Muster *muster) {
    const Setup *draft = &muster->drafts[muster->current];
    for (int square = 0; square < SQUARES; square++)
        if (draft->cells[square].occupied)
            muster->hidden.cells[square] = draft->cells[square];
    muster->side = side_other(muster->side);
    muster->kind = INFANTRY;
    muster->current = muster->newest = 0;
    muster->drafts[0] = without_units(&muster->hidden);
    refresh(muster);
}

Muster *muster_create(RuleChoice rules, unsigned people, int seed) {
    Muster *muster = memory_zeroed(alignof(Muster), sizeof *muster);
    if (!muster)
        return NULL;
    muster->random.state = (uint64_t)seed;
    muster->rules = rules_of_choice(rules);
    deployment_setup(deployment_of_startpos(rules.preset), &muster->hidden);
    muster->drafts[0] = muster->hidden = without_units(&muster->hidden);
    for (Side side = NORTH; side <= SOUTH; side++) {
        if (!bits_have(people, (int)side))
            fill(&muster->drafts[0], side, &muster->random);
        muster_settle(muster);
    }
    muster->side = bits_have(people, NORTH) ? NORTH : SOUTH;
    return muster;
}

void muster_destroy(Muster *muster) {
    free(muster);
}

bool muster_place(Muster *muster, UnitKind kind, const Square *squares, int count, Error *error) {
    Setup draft = muster->drafts[muster->current];
    for (int index = 0; index < count; index++) {
        const char *reason = why_not(&draft, muster->side, squares[index]);
        if (reason)
            return error_set(error, "%s %s.", notation_square(squares[index]).text, reason);
        if (!count_left(&draft, kind))
            return error_set(error, "The army has only %d %s.", ARMY[kind], words_kind(kind));
        put(&draft, squares[index], muster->side, kind);
    }
    keep(muster, &draft);
    return true;
}

bool muster_remove(Muster *muster, Square square, Error *error) {
    Setup draft = muster->drafts[muster->current];
    Cell cell = draft.cells[square];
    if (!cell.occupied)
        return error_set(error, "You have no unit on %s.", notation_square(square).text);
    draft.cells[square] = (Cell){.terrain = cell.terrain};
    muster->kind = cell.kind;
    keep(muster, &draft);
    return true;
}

void muster_clear(Muster *muster) {
    Setup draft = without_units(&muster->hidden);
    muster->kind = INFANTRY;
    keep(muster, &draft);
}

void muster_fill(Muster *muster) {
    Setup draft = muster_is_complete(muster) ? without_units(&muster->hidden)
                                             : muster->drafts[muster->current];
    fill(&draft, muster->side, &muster->random);
    keep(muster, &draft);
}

bool muster_step(Muster *muster, int direction) {
    int wanted = muster->current + direction;
    if (wanted < 0 || wanted > muster->newest)
        return false;
    muster->current = wanted;
    refresh(muster);
    return true;
}
