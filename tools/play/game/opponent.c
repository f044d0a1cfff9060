#include "tools/play/game/opponent.h"

#include "tools/common/uci_search.h"
#include "tools/play/game/phrases.h"

bool opponent_is_due(const PlaySession *session) {
    if (!play_in_progress(session) || session->question.length)
        return false;
    return session->wants_hint || (!play_awaits_person(session) && !session->paused);
}

static void note_failure(PlaySession *session, const Error *error) {
    session->failures++;
    if (!play_engine_is_broken(session)) {
        if (session->failures == 1)
            play_say(session, "Starting the engine again, since %s.", error->message);
        return;
    }
    text_clear(&session->notice);
    play_say(session, "Gave up after %d tries: %s.", MAX_ENGINE_FAILURES, error->message);
    if (!session->wants_hint) {
        session->paused = true;
        play_say(session, "Type go to try again.");
    }
    session->wants_hint = false;
}

static void give_hint(PlaySession *session, const Turn *turn) {
    session->wants_hint = false;
    session->hint = *turn;
    play_say(session, "Hint: %s", notation_turn(turn, ' ').text);
    if (session->engine.search.info.score_kind != SCORE_NONE) {
        text_append(&session->notice, " (");
        phrase_score(&session->notice, &session->engine.search.info,
                     play_position(session)->turn.side);
        text_append(&session->notice, ")");
    }
    text_append(&session->notice, ".");
    if (session->interactive && play_awaits_person(session))
        play_say(session, "The cursor shows it: Enter plays each step, Esc drops it.");
}

static bool start_search(PlaySession *session, Error *error) {
    uci_offer_number(&session->engine, "Level",
                     session->wants_hint ? STRONGEST_LEVEL : session->level);
    if (session->turn_limit > LARGEST_TURN_LIMIT) {
        Position position = play_renumber_for_engine(session, play_position(session));
        uci_set_position(&session->engine, &position);
    } else {
        uci_set_game(&session->engine, session->game);
    }
    return uci_go(&session->engine, &(GoLimits){.movetime = session->options->move_milliseconds},
                  error);
}

void opponent_work(PlaySession *session, int milliseconds) {
    Error error;
    UciState state = UCI_FAILED;
    if (session->engine.search.running || start_search(session, &error))
        state = uci_poll(&session->engine, milliseconds, &error);
    if (state == UCI_FAILED)
        note_failure(session, &error);
    if (state != UCI_DONE)
        return;
    session->failures = 0;
    Turn turn = session->engine.search.turn;
    if (session->wants_hint)
        give_hint(session, &turn);
    else
        play_actions(session, turn.actions, (size_t)turn.count);
}
