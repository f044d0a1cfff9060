/* The texts of --help. */
#pragma once

/* The forms of the command, in a few lines. */
extern const char usage_synopsis[];

extern const char usage_engine_keys[];
extern const char usage_flags[];
