#include "tools/web/api/streams.h"

#include "src/base/json.h"
#include "src/platform/memory.h"
#include "tools/common/review.h"
#include "tools/common/uci_search.h"
#include "tools/record/page/game_json.h"

enum { EVENT_INTERVAL = 100, MAX_LINES = 5, MAX_MOVETIME = 600000, MAX_CLOCK = 86400000 };

/* For each position. The time is for an engine that does not count nodes. */
enum { REVIEW_NODES = 20000, REVIEW_MOVETIME = 2000 };

struct EventStream {
    bool (*next)(EventStream *stream, Text *events, Error *error);
    bool done;
    EnginePool *pool;
    UciClient *client;
    GameRecord record;
    unsigned updates_sent;
    /* A review's. */
    Reviewer reviewer;
    const RecordItem *reviewed;
    Position position; /* after that turn */
};

/* Takes over the data. */
static void write_event(Text *events, const char *name, json_t *data) {
    text_printf(events, "event: %s\ndata: ", name);
    json_write(events, data, JSON_COMPACT);
    text_append(events, "\n\n");
}

static EventStream *stream_create(Request *request, int level, Error *error) {
    EnginePool *pool = &request->app->engines;
    UciClient *client = engines_borrow(pool, &request->record, level, error);
    if (!client)
        return NULL;
    EventStream *stream = memory_aligned(1, sizeof *stream);
    *stream = (EventStream){.pool = pool, .client = client, .record = request->record};
    request->record = (GameRecord){0};
    return stream;
}

void stream_destroy(EventStream *stream) {
    if (!stream)
        return;
    engines_return(stream->pool, stream->client);
    record_destroy(&stream->record);
    memory_free(stream);
}

bool stream_next(EventStream *stream, Text *events) {
    Error error;
    if (!stream->next(stream, events, &error)) {
        write_event(events, "error", json_pack("{ss}", "error", error.message));
        stream->done = true;
    }
    text_append(events, ":\n\n");
    return !stream->done;
}

/* The actions of a line, turn by turn. */
static json_t *turns_json(const Position *start, const PvLine *line) {
    Position position = *start;
    json_t *turns = json_array();
    for (int first = 0, end = 0; first < line->length; first = end) {
        for (int64_t number = position.turn.number;
             end < line->length && position.turn.number == number;)
            position_play(&position, line->actions[end++]);
        json_add(turns, game_json_actions(&line->actions[first], end - first));
    }
    return turns;
}

static json_t *lines_json(const Position *position, const UciSearch *search) {
    json_t *lines = json_array();
    for (int index = 0; index < search->line_count; index++) {
        const SearchInfo *info = &search->lines[index].info;
        if (!search->lines[index].length)
            continue;
        json_t *wdl = info->has_wdl ? json_pack("[iii]", info->wdl[0], info->wdl[1], info->wdl[2])
                                    : json_null();
        json_add(lines, json_pack("{so so si sI so}", "score",
                                  game_json_score(info->score_kind, info->score), "wdl", wdl,
                                  "depth", info->depth, "nodes", (json_int_t)info->nodes, "turns",
                                  turns_json(position, &search->lines[index])));
    }
    return lines;
}

static bool follow_search(EventStream *stream, Text *events, Error *error) {
    const UciSearch *search = &stream->client->search;
    UciState state = uci_poll(stream->client, EVENT_INTERVAL, error);
    if (state == UCI_FAILED)
        return false;
    if (search->updates != stream->updates_sent)
        write_event(events, "lines", lines_json(game_position(stream->record.game), search));
    stream->updates_sent = search->updates;
    stream->done = state == UCI_DONE;
    if (stream->done)
        write_event(events, "turn", game_json_actions(search->turn.actions, search->turn.count));
    return true;
}

static GoLimits read_limits(const json_t *body) {
    GoLimits limits = {.movetime = request_number(body, "movetime", 0, MAX_MOVETIME)};
    const json_t *clock = json_object_get(body, "clock");
    for (Side side = NORTH; side <= SOUTH && json_is_object(clock); side++) {
        limits.has_clock[side] = true;
        limits.time[side] = request_number(clock, game_json_side(side), 1, MAX_CLOCK);
        limits.increment[side] = request_number(clock, "increment", 0, MAX_CLOCK);
    }
    return limits;
}

EventStream *stream_search(Request *request, Error *error) {
    bool playing = json_is_number(json_object_get(request->body, "level"));
    int level = playing ? (int)request_number(request->body, "level", 0, TOP_LEVEL) : TOP_LEVEL;
    EventStream *stream = stream_create(request, level, error);
    if (!stream)
        return NULL;
    stream->next = follow_search;
    if (playing)
        engines_reseed(stream->client);
    uci_offer_number(stream->client, "MultiPV",
                     request_number(request->body, "lines", 1, MAX_LINES));
    GoLimits limits = read_limits(request->body);
    if (outcome_is_over(game_outcome(stream->record.game)))
        error_set(error, "the game is over");
    else if (uci_go(stream->client, &limits, error))
        return stream;
    stream_destroy(stream);
    return NULL;
}

static json_t *verdict_json(const TurnReview *review) {
    json_t *better = json_null();
    if (review->glyph)
        better = json_pack(
            "{so so}", "actions", game_json_actions(review->best.actions, review->best.count),
            "score", game_json_score(review->best_score.score_kind, review->best_score.score));
    return json_pack("{so si si ss so}", "score",
                     game_json_score(review->score.score_kind, review->score.score), "depth",
                     review->score.depth, "glyph", review->glyph, "why", review->reason, "better",
                     better);
}

static bool review_next(EventStream *stream, Text *events, Error *error) {
    stream->reviewed = variation_next_turn(&stream->record.main, stream->reviewed);
    stream->done = !stream->reviewed;
    if (stream->done)
        return true;
    TurnReview review;
    if (!review_turn(&stream->reviewer, &stream->position, &stream->reviewed->turn, &review, error))
        return false;
    record_play_turn(&stream->position, &stream->reviewed->turn);
    write_event(events, "verdict", verdict_json(&review));
    return true;
}

EventStream *stream_review(Request *request, Error *error) {
    EventStream *stream = stream_create(request, TOP_LEVEL, error);
    if (!stream)
        return NULL;
    stream->next = review_next;
    stream->position = *record_first_position(&stream->record);
    stream->reviewer = (Reviewer){.client = stream->client,
                                  .limits = {.nodes = REVIEW_NODES, .movetime = REVIEW_MOVETIME}};
    review_begin_game(&stream->reviewer, stream->record.rules, stream->record.turn_limit);
    return stream;
}
