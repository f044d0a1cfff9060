#include "search/root_turns.h"

NodeEffort effort_at(int ply, int depth) {
    enum { MOST_DOUBLINGS = 20 };
    bool looks_ahead = effort_looks_ahead(depth);
    int width = looks_ahead ? effort_reply_depth(depth) + (ply == 0) : 1;
    if (depth > LAST_NARROW_DEPTH)
        width += 1 << int_min(depth - LAST_NARROW_DEPTH, MOST_DOUBLINGS);
    int steps = (ply ? REPLY_STEPS : ROOT_STEPS) << int_clamp(depth, 0, MOST_DOUBLINGS);
    return (NodeEffort){width, int_clamp(steps / width, 1, MOST_STEPS), looks_ahead};
}

void root_turns_init(RootTurns *root, RootShape shape) {
    mutex_init(&root->lock);
    root->shape = shape;
    root->count = root->depth = root->settled = root->completed = 0;
    root->next_known = root->known_count = root->next_new = root->new_count = 0;
    root->difficulty = USUAL_DIFFICULTY;
    memset(root->leaders_due, 0, sizeof root->leaders_due);
    for (JobFate fate = JOB_USED; fate < JOB_FATES; fate++)
        root->job_nodes[fate] = 0;
}

void root_turns_destroy(RootTurns *root) {
    mutex_destroy(&root->lock);
}

/* With more threads there are more new turns, and not more depths under way at once, whose jobs
 * would start from a best turn that is long out of date. */
static void open_next_depth(RootTurns *root) {
    const RootShape *shape = &root->shape;
    int depth = ++root->depth;
    int width = effort_at(0, depth).width;
    root->known_count = int_min(root->count, shape->lines + int_min(width / 2, MOST_RUNNERS_UP));
    memcpy(root->known, root->turns, root->known_count * sizeof *root->known);
    root->next_known = root->next_new = 0;
    root->new_count = int_max(width + shape->lines, shape->threads + shape->threads / 2);
    if (depth == 1)
        root->new_count = int_max(root->new_count, 2 * shape->prefixes);
    root->unfinished[depth] = root->known_count + root->new_count;
    root->leaders_due[depth] = int_min(root->known_count, shape->lines);
    root->difficulty = int_max(root->difficulty * DIFFICULTY_KEPT / 1000, LEAST_DIFFICULTY);
}

/* A runner-up is cheap to search only once the leaders' scores are in, so until then a thread makes
 * a new turn. */
static void next_job(RootTurns *root, RootJob *job) {
    bool leading = root->next_known < int_min(root->known_count, root->shape.lines);
    bool waits = !leading && root->leaders_due[root->depth] > 0;
    job->depth = root->depth;
    job->known =
        root->next_known < root->known_count && !(waits && root->next_new < root->new_count);
    job->leading = job->known && leading;
    if (job->known)
        job->turn = root->known[root->next_known++];
    else
        job->index = root->next_new++;
}

bool root_turns_take_job(RootTurns *root, TimeManager *timeman, RootJob *job) {
    mutex_lock(&root->lock);
    bool exhausted = root->next_known == root->known_count && root->next_new == root->new_count;
    bool allowed = timeman_allows(timeman, root->depth + exhausted, root->difficulty);
    if (allowed) {
        if (exhausted)
            open_next_depth(root);
        next_job(root, job);
    }
    mutex_unlock(&root->lock);
    return allowed;
}

void root_turns_finish_job(RootTurns *root, const RootJob *job, JobFate fate, uint64_t nodes) {
    mutex_lock(&root->lock);
    root->job_nodes[fate == JOB_USED && job->depth < root->settled ? JOB_OUTDATED : fate] += nodes;
    root->unfinished[job->depth] -= fate != JOB_ABANDONED;
    while (root->completed < root->depth && !root->unfinished[root->completed + 1])
        root->completed++;
    mutex_unlock(&root->lock);
}

int root_turns_alpha(RootTurns *root, const RootJob *job) {
    mutex_lock(&root->lock);
    bool comparable = !job->leading && root->shape.lines == 1 && root->turns[0].depth >= job->depth;
    int alpha = comparable ? root->turns[0].score : -SCORE_INFINITE;
    mutex_unlock(&root->lock);
    return alpha;
}

/* The turn's place, or the first empty one. */
static int place_of(const RootTurns *root, uint64_t key) {
    int place = 0;
    while (place < root->count && root->turns[place].key != key)
        place++;
    return place;
}

bool root_turns_has(RootTurns *root, uint64_t key, int depth) {
    mutex_lock(&root->lock);
    int place = place_of(root, key);
    bool known =
        place < root->count && (root->turns[place].depth >= depth || root->turns[place].forced);
    mutex_unlock(&root->lock);
    return known;
}

/* Scores from before the settled depth are out of date, and rank below all others. Of turns that
 * lose equally soon it prefers the one that looks best, since the enemy may miss the win. */
static bool outranks(const RootTurn *a, const RootTurn *b, int settled) {
    if (a->score == b->score && a->score <= -SCORE_DECIDED)
        return a->candidate.score > b->candidate.score;
    int a_depth = int_min(a->depth, settled);
    int b_depth = int_min(b->depth, settled);
    return a_depth == b_depth || a->forced || b->forced ? a->score > b->score : a_depth > b_depth;
}

static void move_up(RootTurn turns[], int from, int to) {
    RootTurn turn = turns[from];
    memmove(turns + to + 1, turns + to, (from - to) * sizeof *turns);
    turns[to] = turn;
}

static void sort_turns(RootTurn turns[], int count, int settled) {
    for (int sorted = 1; sorted < count; sorted++) {
        int place = sorted;
        while (place > 0 && outranks(&turns[sorted], &turns[place - 1], settled))
            place--;
        if (place < sorted)
            move_up(turns, sorted, place);
    }
}

/* Puts the turns with an idea of their own before those that resemble a better one. */
static void prefer_different_ideas(RootTurns *root) {
    int different = 1;
    for (int place = 1; place < root->count && different < root->shape.lines; place++) {
        const RootTurn *turn = &root->turns[place];
        bool resembles = turn->depth < root->settled;
        for (const RootTurn *better = root->turns; better < root->turns + different; better++)
            resembles |= turn->prefix == better->prefix &&
                         plan_resembles(&turn->candidate.plan, &better->candidate.plan);
        if (!resembles)
            move_up(root->turns, place, different++);
    }
}

/* A good turn that comes in after another thread has opened the next depth joins that depth. */
static void admit_latecomer(RootTurns *root, const RootTurn *turn) {
    if (turn->depth == root->depth || turn->score <= root->turns[0].score ||
        root->known_count < root->shape.lines || root->known_count == MAX_ROOT_TURNS)
        return;
    root->known[root->known_count++] = *turn;
    root->unfinished[root->depth]++;
}

void root_turns_enter(RootTurns *root, const RootJob *job, const RootTurn *turn) {
    mutex_lock(&root->lock);
    if (job && !job->leading)
        admit_latecomer(root, turn);
    int score_before = job ? root->turns[0].score : 0;
    int place = place_of(root, turn->key);
    const RootTurn *old = &root->turns[place];
    /* Another thread may have refuted a claim since this job took it. */
    bool outdated = job && job->known && job->turn.forced && !old->forced;
    if (place == root->count || (turn->forced && !outdated) || turn->refuted ||
        (!old->forced && !turn->forced && old->depth <= turn->depth)) {
        place = int_min(place, MAX_ROOT_TURNS - 1);
        root->turns[place] = *turn;
        root->turns[place].refuted = false;
        root->count = int_max(root->count, place + 1);
    }
    if (job && job->leading && --root->leaders_due[job->depth] == 0)
        root->settled = int_max(root->settled, job->depth);
    sort_turns(root->turns, root->count, root->settled);
    prefer_different_ideas(root);
    if (job && abs(root->turns[0].score - score_before) > WORRYING_SWING)
        root->difficulty = int_min(root->difficulty * DIFFICULTY_RAISED / 1000, MOST_DIFFICULTY);
    mutex_unlock(&root->lock);
}

int root_turns_leaders(RootTurns *root, RootTurn leaders[], int most) {
    mutex_lock(&root->lock);
    int count = int_min(int_min(root->count, root->shape.lines), most);
    memcpy(leaders, root->turns, count * sizeof *leaders);
    mutex_unlock(&root->lock);
    sort_turns(leaders, count, 0);
    return count;
}

int root_turns_completed_depth(RootTurns *root) {
    mutex_lock(&root->lock);
    int depth = root->completed;
    mutex_unlock(&root->lock);
    return depth;
}
