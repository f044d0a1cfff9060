/* The words that a document's reader and writer share. */
#pragma once

#include "src/base/json.h"

/* Marengo's own key, for what pykrieg's cannot hold, and the version of its contents. */
#define OWN_KEY "marengo"
enum { OWN_VERSION = 1 };

typedef enum { ATTACK_FAIL, ATTACK_RETREAT, ATTACK_CAPTURE } AttackOutcome;

/* Lists of words that end in NULL, in the order of Side, TurnState.battle, UnitKind, AttackOutcome
 * and GameResult. */
static const char *const DOCUMENT_SIDES[] = {"NORTH", "SOUTH", NULL};
static const char *const DOCUMENT_PHASES[] = {"M", "B", NULL};
static const char *const DOCUMENT_UNITS[] = {"INFANTRY", "CAVALRY",     "CANNON", "SWIFT_CANNON",
                                             "RELAY",    "SWIFT_RELAY", NULL};
static const char *const DOCUMENT_OUTCOMES[] = {"FAIL", "RETREAT", "CAPTURE", NULL};
static const char *const DOCUMENT_RESULTS[] = {"ONGOING", "NORTH_WINS", "SOUTH_WINS", "DRAW", NULL};
