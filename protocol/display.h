/* `d` and `eval`: the board and the evaluation for a person, in 80 columns of ASCII. */
#pragma once

#include "protocol/queries.h"

Handler display_board, display_evaluation;
