/* Tries each engine before the match, so that a wrong command or option costs no games. */
#pragma once

#include "tools/match/settings/settings.h"
#include "tools/match/store/traffic_log.h"

/* Also names the engines in the plan, and warns of settings that an engine may not heed. */
bool roll_call(Settings *settings, TrafficLog *log, Error *error);
