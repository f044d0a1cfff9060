/* The two sides and the six kinds of unit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { NORTH, SOUTH } Side;

typedef enum { INFANTRY, CAVALRY, CANNON, SWIFT_CANNON, RELAY, SWIFT_RELAY } UnitKind;

enum { SIDES = 2, UNIT_KINDS = 6, MAX_UNITS = 32, MAX_ARSENALS = 8, NO_UNIT = -1 };
enum { MOVES_PER_TURN = 5, CHARGE_BONUS = 3, CHARGE_DEPTH = 4 };

/* Units of one army, a bit for each unit number. */
typedef uint32_t UnitSet;

typedef struct {
    const char *name;
    char letter; /* North's; South's is the lower case */
    int8_t attack, defense, speed;
    int8_t range; /* a relay's applies only under relays-support; see rules_range */
} UnitType;

static inline const UnitType *unit_type(UnitKind kind) {
    static const UnitType types[UNIT_KINDS] = {
        [INFANTRY] = {"infantry", 'I', 4, 6, 1, 2},
        [CAVALRY] = {"cavalry", 'C', 4, 5, 2, 2},
        [CANNON] = {"cannon", 'K', 5, 8, 1, 3},
        [SWIFT_CANNON] = {"swift_cannon", 'W', 5, 8, 2, 3},
        [RELAY] = {"relay", 'R', 0, 1, 1, 2},
        [SWIFT_RELAY] = {"swift_relay", 'X', 0, 1, 2, 2},
    };
    return &types[kind];
}

/* For a sentence; the type's name is for a program. */
static inline const char *unit_words(UnitKind kind) {
    if (kind == SWIFT_CANNON)
        return "swift cannon";
    return kind == SWIFT_RELAY ? "swift relay" : unit_type(kind)->name;
}

static inline bool unit_is_relay(UnitKind kind) {
    return kind >= RELAY;
}

static inline char unit_letter(Side side, UnitKind kind) {
    return (char)(unit_type(kind)->letter + (side == NORTH ? 0 : 'a' - 'A'));
}

static inline const char *side_title(Side side) {
    return side == NORTH ? "North" : "South";
}

static inline Side side_other(Side side) {
    return (Side)(side ^ 1);
}
