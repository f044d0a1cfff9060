#include "tools/record/analyst.h"

#include "src/game/legality.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"
#include "tools/common/offer.h"

#include <inttypes.h>

void analyst_destroy(Analyst *analyst) {
    client_destroy(analyst->client);
    analyst->client = NULL;
}

static int64_t deadline(const Options *options) {
    if (!options->timeout_seconds)
        return CLIENT_NO_DEADLINE;
    return clock_milliseconds() + options->milliseconds + 1000 * options->timeout_seconds;
}

static bool blame(const Analyst *analyst, Error *error) {
    bool late = client_fault(analyst->client) == FAULT_TIMEOUT;
    return error_set(error, "the engine %s%s", client_fault_reason(analyst->client),
                     late ? "; --timeout allows it longer" : "");
}

static bool start(Analyst *analyst, Error *error) {
    char *found = analyst->options->engine ? NULL : launch_default_engine(error);
    const char *command = found ? found : analyst->options->engine;
    if (command)
        analyst->client = client_create(&(Launch){.command = command}, (ClientLog){0}, error);
    free(found);
    if (!analyst->client)
        return error_prefix(error, "cannot start the engine: ");
    return client_handshake(analyst->client, deadline(analyst->options)) || blame(analyst, error);
}

static bool prepare(Analyst *analyst, Error *error) {
    if (!analyst->client && !start(analyst, error))
        return false;
    Client *client = analyst->client;
    const GameRecord *record = analyst->record;
    if (!offer_rules(client, record->rules))
        return error_set(error, "the engine has no option for this game's rules");
    offer_option(client, "BestMove", "turn");
    offer_number(client, "TurnLimit",
                 record->turn_limit <= LARGEST_TURN_LIMIT ? record->turn_limit : 0);
    client_send(client, "ucinewgame");
    return client_synchronize(client, deadline(analyst->options)) || blame(analyst, error);
}

bool analyst_begin_game(Analyst *analyst, const GameRecord *record, Error *error) {
    analyst->record = record;
    return prepare(analyst, error);
}

static void ask(const Analyst *analyst, const Position *position, const Turn *begun) {
    const Options *options = analyst->options;
    Text text = {0};
    kfen_write(&text, position);
    text_append(&text, begun->count ? " moves " : "");
    notation_write_actions(&text, begun->actions, (size_t)begun->count, ' ');
    client_send(analyst->client, "position kfen %s", text_string(&text));
    text_clear(&text);
    if (options->nodes)
        text_printf(&text, " nodes %" PRId64, options->nodes);
    if (options->depth)
        text_printf(&text, " depth %" PRId64, options->depth);
    if (options->milliseconds)
        text_printf(&text, " movetime %" PRId64, options->milliseconds);
    client_send(analyst->client, "go%s", text_string(&text));
    text_destroy(&text);
}

static bool is_to_move(const Position *position, Side side) {
    return position->turn.side == side && !outcome_is_over(position->outcome);
}

static bool extend(Position *position, Span actions, Turn *turn, Error *error) {
    Side side = position->turn.side;
    for (Span token; is_to_move(position, side) && span_next_word(&actions, ",", &token);) {
        Action action;
        const char *reason = notation_read_action(token, &action, error)
                                 ? legality_refusal(position, action)
                                 : error->message;
        if (reason)
            return error_set(error, "the engine chose the illegal action %s: %s",
                             quote_span(token).text, reason);
        position_play(position, action);
        turn->actions[turn->count++] = action;
    }
    return true;
}

/* An engine of protocol 1.0 gives an action at a time. */
static bool consider(Analyst *analyst, const Position *position, Opinion *opinion, Error *error) {
    *opinion = (Opinion){0};
    for (Position now = *position; is_to_move(&now, position->turn.side);) {
        int known = opinion->best.count;
        BestMove best;
        ask(analyst, position, &opinion->best);
        if (!client_await_bestmove(analyst->client, deadline(analyst->options), &best))
            return blame(analyst, error);
        if (!known && best.info.score_kind == SCORE_NONE)
            return error_set(error, "the engine gives no score");
        if (!known)
            opinion->score = (TurnNote){
                .score_kind = best.info.score_kind == SCORE_MATE ? SCORE_MATE : SCORE_CENTI,
                .score = int_clamp(best.info.score, -999999, 999999),
                .depth = int_clamp(best.info.depth, 0, 9999)};
        if (!extend(&now, span_of(best.actions), &opinion->best, error))
            return false;
        if (opinion->best.count == known)
            return error_set(error, "the engine gave no action in a game that is still open");
    }
    return true;
}

bool analyst_consider(Analyst *analyst, const Position *position, Opinion *opinion, Error *error) {
    if (consider(analyst, position, opinion, error))
        return true;
    if (client_fault(analyst->client) != FAULT_CRASH)
        return false;
    analyst_destroy(analyst);
    return prepare(analyst, error) && consider(analyst, position, opinion, error);
}
