/* What the boards of a running match share: it gives them games, and takes in the results. Any
 * thread may call, apart from init and destroy. */
#pragma once

#include "tools/match/report/progress.h"
#include "tools/match/store/archive.h"

#include <pthread.h>

typedef struct {
    const Settings *settings;
    Openings openings;
    Archive archive;
    atomic_bool stopped; /* games under way are given up, and no more are recorded */

    pthread_mutex_t lock; /* over the rest, the results and the PGN, and printing */
    pthread_cond_t changed;
    Ledger ledger;
    Schedule schedule;
    Progress progress;
    bool failed;
    Error failure;
} Director;

/* Reads the openings, opens the files, tries and names the engines, and resumes from the results.
 * The settings must outlive the director. NULL on failure. */
Director *director_create(Settings *settings, Error *error);
void director_destroy(Director *director);

/* Waits until there is a game to play. False when there will be no more. */
bool director_next_game(Director *director, Fixture *fixture);

void director_record(Director *director, const Bout *bout);

/* Ends the match early: on a failure, or with NULL for none. */
void director_stop(Director *director, const Error *failure);

/* Prints the report. False if that, or the match before it, has failed. */
bool director_report(Director *director, Error *error);
