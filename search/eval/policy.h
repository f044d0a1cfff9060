/* Runs the policy net: how likely each move is to be part of the turn that a search would choose.
 */
#pragma once

#include "search/eval/net.h"

enum { POLICY_PER_LOGIT = 64 };

/* Writes a logit for each move of the list. */
void policy_evaluate(const Weights *net, const Features *features, const MoveList *list,
                     int logits[MAX_MOVES]) PER_PATH(policy_evaluate);
