/* Actions, errors and strings, in the forms that include/marengo.h gives them. */
#pragma once

#include "include/marengo.h"
#include "src/base/text.h"
#include "src/game/action.h"

MarengoAction library_pack(Action action);

/* False if the number stands for no action. */
bool library_unpack(MarengoAction packed, Action *action);

/* Sets the caller's error, if there is one. Returns false. */
bool library_fail(MarengoError *error, const char *message);

/* Returns `given`, and if that is false says that an argument is missing. */
static inline bool library_require(bool given, MarengoError *error) {
    if (!given)
        library_fail(error, "an argument is NULL");
    return given;
}

static inline bool library_is_side(int side) {
    return side == MARENGO_NORTH || side == MARENGO_SOUTH;
}

static inline bool library_is_square(int square) {
    return square >= 0 && square < SQUARES;
}
