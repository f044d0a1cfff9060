/* Turns what the terms have found out about an army into the neural net's input. */
#pragma once

#include "search/core/appraisal.h"

void portray(const Appraisal *appraisal, ArmyPortrait *portrait) PER_PATH(portray);
