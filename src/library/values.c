#include "src/library/values.h"

#include "src/base/version.h"
#include "src/library/guard.h"
#include "src/notation/notation.h"

#include <assert.h>
#include <stdio.h>

#define SAME(public, private) static_assert((int)(public) == (int)(private), #public)
SAME(MARENGO_ROWS, ROWS);
SAME(MARENGO_COLUMNS, COLUMNS);
SAME(MARENGO_NONE, NO_SQUARE);
SAME(MARENGO_MAX_ACTIONS, MAX_ACTIONS);
SAME(MARENGO_MAX_UNITS, (SIDES * MAX_UNITS));
SAME(MARENGO_NAME_SIZE, sizeof(Token));
SAME(MARENGO_AGREE_DRAW, ACTION_AGREE_DRAW);
SAME(MARENGO_SOUTH_ARSENAL, TERRAIN_SOUTH_ARSENAL);
SAME(MARENGO_SWIFT_RELAY, SWIFT_RELAY);

enum { SQUARE_BITS = 9, SQUARE_MASK = (1 << SQUARE_BITS) - 1 };

const char *marengo_version(void) {
    return MARENGO_VERSION;
}

void marengo_free(char *text) {
    free(text);
}

bool library_fail(MarengoError *error, const char *message) {
    if (error)
        snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

static void escape(HeapGuard *heap) {
    LibraryGuard *guard = (LibraryGuard *)heap;
    library_fail(guard->error, "out of memory");
    GUARD_JUMP(guard->start, 1);
}

void library_guard_begin(LibraryGuard *guard, MarengoError *error) {
    guard->heap.escape = escape;
    guard->error = error;
    heap_guard_begin(&guard->heap);
}

void library_guard_end(LibraryGuard *guard) {
    heap_guard_end(&guard->heap);
}

MarengoAction library_pack(Action action) {
    return (int)action.kind << 2 * SQUARE_BITS | int_max(action.from, 0) << SQUARE_BITS |
           int_max(action.to, 0);
}

bool library_unpack(MarengoAction packed, Action *action) {
    if (packed < 0 || packed >> 2 * SQUARE_BITS > ACTION_AGREE_DRAW)
        return false;
    *action = action_plain(packed >> 2 * SQUARE_BITS);
    if (action->kind == ACTION_MOVE)
        action->from = (Square)(packed >> SQUARE_BITS & SQUARE_MASK);
    if (action->kind <= ACTION_ATTACK)
        action->to = (Square)(packed & SQUARE_MASK);
    return action->from < SQUARES && action->to < SQUARES && library_pack(*action) == packed;
}

MarengoAction marengo_action(int kind, int from, int to) {
    bool valid = kind >= 0 && kind <= MARENGO_AGREE_DRAW &&
                 (kind == MARENGO_MOVE ? library_is_square(from) : from == MARENGO_NONE) &&
                 (kind <= MARENGO_ATTACK ? library_is_square(to) : to == MARENGO_NONE);
    return valid ? library_pack((Action){kind, (Square)from, (Square)to}) : MARENGO_NONE;
}

int marengo_action_kind(MarengoAction action) {
    Action known;
    return library_unpack(action, &known) ? (int)known.kind : MARENGO_NONE;
}

int marengo_action_from(MarengoAction action) {
    Action known;
    return library_unpack(action, &known) ? known.from : MARENGO_NONE;
}

int marengo_action_to(MarengoAction action) {
    Action known;
    return library_unpack(action, &known) ? known.to : MARENGO_NONE;
}

const char *marengo_square_name(int square, char name[MARENGO_NAME_SIZE]) {
    if (!name || !library_is_square(square))
        return NULL;
    return memcpy(name, notation_square((Square)square).text, sizeof(Token));
}

const char *marengo_action_name(MarengoAction action, char name[MARENGO_NAME_SIZE]) {
    Action known;
    if (!name || !library_unpack(action, &known))
        return NULL;
    return memcpy(name, notation_action(known).text, sizeof(Token));
}

int marengo_parse_square(const char *name, MarengoError *error) {
    LIBRARY_GUARD(error, MARENGO_NONE);
    Square square = NO_SQUARE;
    Error reason;
    bool read =
        library_require(name, error) && (notation_read_square(span_of(name), &square, &reason) ||
                                         library_fail(error, reason.message));
    return read ? square : MARENGO_NONE;
}

MarengoAction marengo_parse_action(const char *name, MarengoError *error) {
    LIBRARY_GUARD(error, MARENGO_NONE);
    if (!library_require(name, error))
        return MARENGO_NONE;
    for (ActionKind kind = ACTION_ENTER_BATTLE; kind <= ACTION_AGREE_DRAW; kind++)
        if (span_is(span_of(name), notation_action(action_plain(kind)).text))
            return library_pack(action_plain(kind));
    Action action;
    Error reason;
    if (notation_read_action(span_of(name), &action, &reason))
        return library_pack(action);
    library_fail(error, reason.message);
    return MARENGO_NONE;
}
