#include "tools/play/game/action_input.h"

#include "src/base/pattern.h"
#include "tools/play/game/phrases.h"

#define SQUARE "(\\d+[a-z])"

bool input_looks_like_actions(Span line) {
    static Pattern start = {.source = "(?i)^(\\d|[a-z]\\d|(x|move|attack|pass|end|p)\\b)"};
    return pattern_match(&start, line, NULL);
}

static bool take_action(Span *rest, Action *action, Error *error) {
    static Pattern form = {.source = "(?i)^(?:(?:move\\s+)?" SQUARE "\\s*(?:-|to\\s)?\\s*" SQUARE
                                     "|(?:x|attack)\\s*" SQUARE "|pass|end(?:\\s+turn)?|p)"
                                     "(?:[\\s,;]+|$)"};
    Match match;
    if (!pattern_take(&form, rest, &match))
        return error_set(error,
                         "Cannot read \"%s\". A square is its column, then its row: 6G7H moves, "
                         "x7H attacks, pass ends the turn.",
                         quote_span(*rest).text);
    *action = action_plain(match.groups[1].start   ? ACTION_MOVE
                           : match.groups[3].start ? ACTION_ATTACK
                                                   : ACTION_PASS);
    for (int group = 1; group <= 3; group++) {
        Span name = match.groups[group];
        if (name.start &&
            !notation_read_square(name, group == 1 ? &action->from : &action->to, error))
            return error_set(error, "No square is called %s: they run from 1A to 25T.",
                             quote_span(name).text);
    }
    return true;
}

static bool check(const PlaySession *session, const Position *position, Action action,
                  Error *error) {
    Token token = notation_action(action);
    if (!play_in_progress(session) || outcome_is_over(position->outcome))
        return error_set(error, "Cannot play %s: the game is over.", token.text);
    if (!play_is_person(session, position->turn.side))
        return error_set(error, "Cannot play %s: it would be the engine's turn, as %s.", token.text,
                         side_title(position->turn.side));
    const char *reason = legality_refusal(position, action);
    return !reason || error_set(error, "Cannot play %s: %s.", token.text, reason);
}

bool input_read_actions(const PlaySession *session, Span line, Actions *actions, Error *error) {
    if (session->editor)
        return error_set(error, "The game has not begun: place your army, then type start.");
    Position position = *play_position(session);
    for (Span rest = span_trim(line); rest.length;) {
        Action action = {0};
        if (!take_action(&rest, &action, error) || !check(session, &position, action, error))
            return actions->count && error_set(error, "%s Nothing was played.", error->message);
        if (!actions_append(actions, action))
            return error_set(error, "Out of memory.");
        position_play(&position, action);
    }
    return actions->count || error_set(error, "Name an action, such as 6G7H, x7H or pass.");
}
