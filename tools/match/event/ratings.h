/* Ratings that fit all the games of a tournament at once (Bradley-Terry, maximum likelihood). */
#pragma once

#include "tools/common/elo.h"
#include "tools/match/event/ledger.h"

/* Gives each engine its Elo, with a mean of 0. Each is credited with one draw against an average
 * opponent, so that a perfect score has a rating too. */
void ratings_fit(const Ledger *ledger, Estimate ratings[MAX_ENGINES]);
