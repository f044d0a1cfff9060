#include "search/root_moves.h"

#include "search/allotment.h"
#include "search/score.h"

enum { MOST_RUNNERS_UP = 7, WORRYING_FALL = 60, LEAST_DIFFICULTY = 60, MOST_DIFFICULTY = 250 };

void root_moves_init(RootMoves *root_moves, int reported) {
    memset(root_moves, 0, sizeof *root_moves);
    mutex_init(&root_moves->lock);
    root_moves->reported = reported;
    root_moves->difficulty = USUAL_DIFFICULTY;
}

void root_moves_destroy(RootMoves *root_moves) {
    mutex_destroy(&root_moves->lock);
}

static void open_next_depth(RootMoves *root_moves) {
    int depth = ++root_moves->depth;
    int width = allotment_at(0, depth).width;
    root_moves->known_count = int_min(
        root_moves->count,
        int_min(root_moves->reported + int_min(width / 2, MOST_RUNNERS_UP), MAX_ROOT_MOVES));
    for (int place = 0; place < root_moves->known_count; place++)
        root_moves->known[place] = root_moves->places[place].candidate;
    root_moves->next_known = root_moves->next_new = 0;
    root_moves->new_count = width + root_moves->reported;
    root_moves->unfinished[depth] = root_moves->known_count + root_moves->new_count;
    root_moves->leaders_due[depth] = int_min(root_moves->known_count, root_moves->reported);
    root_moves->difficulty = int_max(root_moves->difficulty * 7 / 8, LEAST_DIFFICULTY);
}

/* A runner-up is cheap to search only once the leaders' scores are in, so until then a thread grows
 * a new turn. */
static Job next_job(RootMoves *root_moves) {
    bool leading = root_moves->next_known < int_min(root_moves->known_count, root_moves->reported);
    bool waits = !leading && root_moves->leaders_due[root_moves->depth] > 0;
    if (root_moves->next_known == root_moves->known_count ||
        (waits && root_moves->next_new < root_moves->new_count))
        return (Job){.depth = root_moves->depth, .index = root_moves->next_new++};
    return (Job){.depth = root_moves->depth,
                 .known = true,
                 .leading = leading,
                 .candidate = root_moves->known[root_moves->next_known++]};
}

bool root_moves_take_job(RootMoves *root_moves, TimeManager *timeman, Job *job) {
    mutex_lock(&root_moves->lock);
    bool exhausted = root_moves->next_known == root_moves->known_count &&
                     root_moves->next_new == root_moves->new_count;
    bool allowed = timeman_allows(timeman, root_moves->depth + exhausted, root_moves->difficulty);
    if (allowed) {
        if (exhausted)
            open_next_depth(root_moves);
        *job = next_job(root_moves);
    }
    mutex_unlock(&root_moves->lock);
    return allowed;
}

int root_moves_alpha(RootMoves *root_moves, const Job *job) {
    mutex_lock(&root_moves->lock);
    const RootMove *last = &root_moves->places[root_moves->reported - 1];
    bool comparable =
        !job->leading && root_moves->count >= root_moves->reported && last->depth >= job->depth;
    int alpha = comparable ? last->score : -SCORE_INFINITE;
    mutex_unlock(&root_moves->lock);
    return alpha;
}

/* The turn's place, or the first empty one. */
static int place_of(const RootMoves *root_moves, const Plan *plan) {
    int place = 0;
    while (place < root_moves->count &&
           plan_key(&root_moves->places[place].candidate.plan) != plan_key(plan))
        place++;
    return place;
}

bool root_moves_knows(RootMoves *root_moves, const Plan *plan, int depth) {
    mutex_lock(&root_moves->lock);
    int place = place_of(root_moves, plan);
    bool known = place < root_moves->count && root_moves->places[place].depth >= depth;
    mutex_unlock(&root_moves->lock);
    return known;
}

/* Scores from before the settled depth are out of date, and rank below all others. */
static bool outranks(const RootMoves *root_moves, const RootMove *a, const RootMove *b) {
    int a_depth = int_min(a->depth, root_moves->settled);
    int b_depth = int_min(b->depth, root_moves->settled);
    return a_depth != b_depth ? a_depth > b_depth : a->score > b->score;
}

static void sort_places(RootMoves *root_moves) {
    for (int sorted = 1; sorted < root_moves->count; sorted++) {
        RootMove root_move = root_moves->places[sorted];
        int place = sorted;
        for (; place > 0 && outranks(root_moves, &root_move, &root_moves->places[place - 1]);
             place--)
            root_moves->places[place] = root_moves->places[place - 1];
        root_moves->places[place] = root_move;
    }
}

/* A good turn that comes in after another thread has opened the next depth joins that depth. */
static void admit_latecomer(RootMoves *root_moves, const RootMove *root_move) {
    if (root_move->depth == root_moves->depth || root_move->score <= root_moves->places[0].score ||
        root_moves->known_count < root_moves->reported || root_moves->known_count == MAX_ROOT_MOVES)
        return;
    root_moves->known[root_moves->known_count++] = root_move->candidate;
    root_moves->unfinished[root_moves->depth]++;
}

void root_moves_enter(RootMoves *root_moves, const Job *job, const RootMove *root_move) {
    mutex_lock(&root_moves->lock);
    if (job && !job->leading)
        admit_latecomer(root_moves, root_move);
    int score_before = root_moves->places[0].score;
    int place = int_min(place_of(root_moves, &root_move->candidate.plan), MAX_ROOT_MOVES - 1);
    if (place == root_moves->count || root_moves->places[place].depth <= root_move->depth)
        root_moves->places[place] = *root_move;
    root_moves->count = int_max(root_moves->count, place + 1);
    if (job && job->leading && --root_moves->leaders_due[job->depth] == 0)
        root_moves->settled = int_max(root_moves->settled, job->depth);
    sort_places(root_moves);
    if (job && abs(root_moves->places[0].score - score_before) > WORRYING_FALL)
        root_moves->difficulty = int_min(root_moves->difficulty * 4 / 3, MOST_DIFFICULTY);
    mutex_unlock(&root_moves->lock);
}

void root_moves_finish_job(RootMoves *root_moves, const Job *job) {
    mutex_lock(&root_moves->lock);
    root_moves->unfinished[job->depth]--;
    while (root_moves->completed < root_moves->depth &&
           !root_moves->unfinished[root_moves->completed + 1])
        root_moves->completed++;
    mutex_unlock(&root_moves->lock);
}

int root_moves_leaders(RootMoves *root_moves, RootMove leaders[MAX_MULTI_PV]) {
    mutex_lock(&root_moves->lock);
    int count = int_min(root_moves->count, root_moves->reported);
    memcpy(leaders, root_moves->places, count * sizeof *leaders);
    mutex_unlock(&root_moves->lock);
    return count;
}

int root_moves_completed_depth(RootMoves *root_moves) {
    mutex_lock(&root_moves->lock);
    int depth = root_moves->completed;
    mutex_unlock(&root_moves->lock);
    return depth;
}
