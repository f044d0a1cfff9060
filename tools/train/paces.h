/* Learns the net's paces (see routes.h) by an evolution strategy. Each siege is played twice, with
 * the paces nudged one way and then the other, and they move towards the sooner win. A fit to the
 * time that marches took would only find which distance predicts it, and not which is worth
 * closing.
 */
#pragma once

#include "search/eval/net.h"
#include "tools/train/corpus.h"

/* For the first or the second siege from a game's start. */
void paces_nudge(Net *net, const PlayedGame *game, bool second);

/* From each two sieges of the corpus that have the same start, in the order of their file. */
void paces_learn(Net *net, const Corpus *corpus);
