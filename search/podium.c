#include "search/podium.h"

#include "search/allotment.h"
#include "search/score.h"

enum { MOST_RUNNERS_UP = 7, WORRYING_FALL = 60, LEAST_DIFFICULTY = 60, MOST_DIFFICULTY = 250 };

void podium_init(Podium *podium, int reported) {
    memset(podium, 0, sizeof *podium);
    pthread_mutex_init(&podium->lock, NULL);
    podium->reported = reported;
    podium->difficulty = USUAL_DIFFICULTY;
}

void podium_destroy(Podium *podium) {
    pthread_mutex_destroy(&podium->lock);
}

static void open_next_depth(Podium *podium) {
    int depth = ++podium->depth;
    int width = allotment_at(0, depth).width;
    podium->known_count =
        int_min(podium->count,
                int_min(podium->reported + int_min(width / 2, MOST_RUNNERS_UP), PODIUM_PLACES));
    for (int place = 0; place < podium->known_count; place++)
        podium->known[place] = podium->places[place].candidate;
    podium->next_known = podium->next_new = 0;
    podium->new_count = width + podium->reported;
    podium->unfinished[depth] = podium->known_count + podium->new_count;
    podium->leaders_due[depth] = int_min(podium->known_count, podium->reported);
    podium->difficulty = int_max(podium->difficulty * 7 / 8, LEAST_DIFFICULTY);
}

/* A runner-up is cheap to search only once the leaders' scores are in, so until then a thread grows
 * a new turn. */
static Job next_job(Podium *podium) {
    bool leading = podium->next_known < int_min(podium->known_count, podium->reported);
    bool waits = !leading && podium->leaders_due[podium->depth] > 0;
    if (podium->next_known == podium->known_count ||
        (waits && podium->next_new < podium->new_count))
        return (Job){.depth = podium->depth, .index = podium->next_new++};
    return (Job){.depth = podium->depth,
                 .known = true,
                 .leading = leading,
                 .candidate = podium->known[podium->next_known++]};
}

bool podium_take_job(Podium *podium, Budget *budget, Job *job) {
    pthread_mutex_lock(&podium->lock);
    bool exhausted =
        podium->next_known == podium->known_count && podium->next_new == podium->new_count;
    bool allowed = budget_allows(budget, podium->depth + exhausted, podium->difficulty);
    if (allowed) {
        if (exhausted)
            open_next_depth(podium);
        *job = next_job(podium);
    }
    pthread_mutex_unlock(&podium->lock);
    return allowed;
}

int podium_alpha(Podium *podium, const Job *job) {
    pthread_mutex_lock(&podium->lock);
    const Contender *last = &podium->places[podium->reported - 1];
    bool comparable =
        !job->leading && podium->count >= podium->reported && last->depth >= job->depth;
    int alpha = comparable ? last->score : -SCORE_INFINITE;
    pthread_mutex_unlock(&podium->lock);
    return alpha;
}

/* The turn's place, or the first empty one. */
static int place_of(const Podium *podium, const Plan *plan) {
    int place = 0;
    while (place < podium->count &&
           plan_key(&podium->places[place].candidate.plan) != plan_key(plan))
        place++;
    return place;
}

bool podium_knows(Podium *podium, const Plan *plan, int depth) {
    pthread_mutex_lock(&podium->lock);
    int place = place_of(podium, plan);
    bool known = place < podium->count && podium->places[place].depth >= depth;
    pthread_mutex_unlock(&podium->lock);
    return known;
}

/* Scores from before the settled depth are out of date, and rank below all others. */
static bool outranks(const Podium *podium, const Contender *a, const Contender *b) {
    int a_depth = int_min(a->depth, podium->settled);
    int b_depth = int_min(b->depth, podium->settled);
    return a_depth != b_depth ? a_depth > b_depth : a->score > b->score;
}

static void sort_places(Podium *podium) {
    for (int sorted = 1; sorted < podium->count; sorted++) {
        Contender contender = podium->places[sorted];
        int place = sorted;
        for (; place > 0 && outranks(podium, &contender, &podium->places[place - 1]); place--)
            podium->places[place] = podium->places[place - 1];
        podium->places[place] = contender;
    }
}

/* A good turn that comes in after another thread has opened the next depth joins that depth. */
static void admit_latecomer(Podium *podium, const Contender *contender) {
    if (contender->depth == podium->depth || contender->score <= podium->places[0].score ||
        podium->known_count < podium->reported || podium->known_count == PODIUM_PLACES)
        return;
    podium->known[podium->known_count++] = contender->candidate;
    podium->unfinished[podium->depth]++;
}

void podium_enter(Podium *podium, const Job *job, const Contender *contender) {
    pthread_mutex_lock(&podium->lock);
    if (job && !job->leading)
        admit_latecomer(podium, contender);
    int score_before = podium->places[0].score;
    int place = int_min(place_of(podium, &contender->candidate.plan), PODIUM_PLACES - 1);
    if (place == podium->count || podium->places[place].depth <= contender->depth)
        podium->places[place] = *contender;
    podium->count = int_max(podium->count, place + 1);
    if (job && job->leading && --podium->leaders_due[job->depth] == 0)
        podium->settled = int_max(podium->settled, job->depth);
    sort_places(podium);
    if (job && abs(podium->places[0].score - score_before) > WORRYING_FALL)
        podium->difficulty = int_min(podium->difficulty * 4 / 3, MOST_DIFFICULTY);
    pthread_mutex_unlock(&podium->lock);
}

void podium_finish_job(Podium *podium, const Job *job) {
    pthread_mutex_lock(&podium->lock);
    podium->unfinished[job->depth]--;
    while (podium->completed < podium->depth && !podium->unfinished[podium->completed + 1])
        podium->completed++;
    pthread_mutex_unlock(&podium->lock);
}

int podium_leaders(Podium *podium, Contender leaders[MAX_MULTI_PV]) {
    pthread_mutex_lock(&podium->lock);
    int count = int_min(podium->count, podium->reported);
    memcpy(leaders, podium->places, count * sizeof *leaders);
    pthread_mutex_unlock(&podium->lock);
    return count;
}

int podium_completed_depth(Podium *podium) {
    pthread_mutex_lock(&podium->lock);
    int depth = podium->completed;
    pthread_mutex_unlock(&podium->lock);
    return depth;
}
