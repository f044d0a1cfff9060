/* An engine under comparison, and the questions that it is asked. Where it lacks a command, the
 * answer is put together from those that it has. Error messages name the engine. */
#pragma once

#include "tools/common/client.h"
#include "tools/compare/counts.h"
#include "tools/compare/options.h"

/* A position, as `position` takes it. */
typedef struct {
    const char *kfen; /* the first position, or NULL for startpos */
    Span moves;       /* parted by spaces */
} Place;

typedef struct {
    Client *client;
    const Options *options;
    char letter;               /* A or B */
    const char *perft_command; /* once it is known */
    bool gives_total, lacks_legalmoves;
} Subject;

/* Starts both engines and sets their options; with `warn`, says on standard error which of them an
 * engine does not list. The subjects must not move. On failure there is nothing to destroy. */
bool subjects_init(Subject subjects[ENGINES], const Options *options, bool warn, Error *error);
void subjects_destroy(Subject subjects[ENGINES]);

typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_TROUBLE } Answer;

/* Sets the position, with one more action unless that is NULL. If the engine refuses, the answer
 * is no, and the error quotes it. The questions below are about the position last set. */
Answer subject_visit(Subject *subject, Place place, const char *action, Error *error);

/* Replaces the text; no if the engine has no `kfen` command. */
Answer subject_kfen(Subject *subject, Text *kfen, Error *error);

/* These replace the counts, and sort them. The perft of some engines has a total and no rows. */
bool subject_legal_actions(Subject *subject, Counts *counts, Error *error);
bool subject_perft(Subject *subject, int depth, Counts *counts, Error *error);

/* Gives such a perft of the place its rows. It changes the position that is set. */
bool subject_complete_perft(Subject *subject, Place place, int depth, Counts *counts, Error *error);
