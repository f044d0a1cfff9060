/* The loop's folder, and where the loop stands. The state is saved after the files that it speaks
 * of, so a run may be stopped at any moment. docs/training.md lists the files. */
#pragma once

#include "src/base/json.h"
#include "src/platform/append_file.h"
#include "tools/common/elo.h"

typedef enum { TRIAL_NONE, TRIAL_GATE, TRIAL_ANCHOR, TRIAL_STAGES } TrialStage;

typedef struct {
    const char *folder;
    AppendFile lock;
    char *lock_path;
    bool is_new; /* nothing has been saved yet */

    int generation;  /* the last whose net was fitted */
    int origin;      /* the generation whose net was given, and not fitted */
    json_t *fitted;  /* for each file of games by name, how many of its bytes a fit has read */
    int64_t credit;  /* the milliseconds that testing may still take */
    int64_t rated;   /* the turns of the last net that played the anchor */
    uint32_t output; /* a checksum of the net that the output file held when the last run began */
    TrialStage stage;
    uint32_t opponent; /* a checksum of the net that the tally is against */
    Tally tally;
} State;

/* Whether a loop has run in the folder. */
bool state_exists(const char *folder);

/* Makes the folder if need be, and holds it against other trainers until state_close, which is due
 * even after a failure. */
bool state_open(State *state, const char *folder, Error *error);
void state_close(State *state);

bool state_save(State *state, Error *error);

/* Of one of a generation's files, by its suffix. The caller frees it. */
char *state_generation_path(const State *state, int generation, const char *suffix);

/* Of a file in the folder. The caller frees it. */
char *state_path(const State *state, const char *name);
