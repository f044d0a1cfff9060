/* Turns what the terms have found out about an army into the neural net's input. */
#pragma once

#include "search/eval/army_eval.h"

void features_extract(const ArmyEval *eval, ArmyFeatures *features) PER_PATH(features_extract);
