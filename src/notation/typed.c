#include "src/notation/typed.h"

#include "src/base/line_reader.h"
#include "src/base/pattern.h"

/* Quotes and bars come with a table. */
#define GAP "(?:" TYPED_BLANK "|[,\"|`]|“|”)"
#define ARROW "(?:" GAP "|" TYPED_DASH "|[;>]|=>|→|to(?=\\s))*+"
#define SQUARE "(\\d++[a-z])"
#define NEAR_SQUARE "\\d\\d?[a-z]"

/* Files may hold turns as the sentences that release 0.1.0 printed. */
#define SENTENCE_REMARK                                                                            \
    "(?: \\(destroying the arsenal\\)|, \\d++ to \\d++: "                                          \
    "(?:destroyed(?:, with no retreat)?|it held|it must retreat))?"

void typed_skip_margin(Span *line, TypedAction *typed) {
    static Pattern margin = {
        .source = "(?i)^" GAP "*+(?:(?:[-*>]|•)" TYPED_BLANK "++(?=[a-z]|\\d++[a-z.]))?"
                  "(?:(\\d{1,15})(?:\\)| ?" TYPED_DASH " (?=\\d*+[a-z])|(?=(?:" GAP
                  "|;)++(?:[a-z]|\\d++[a-z]|--))))?"};
    Match match;
    if (pattern_take(&margin, line, &match) && match.groups[1].start)
        number_parse(match.groups[1], 0, INT64_MAX, &typed->number);
}

bool typed_take_label(Span *rest, TypedAction *typed) {
    static Pattern label = {
        .source = "(?i)^(?:(?:" GAP "|\\.|…)++"
                  "|(?|(\\d++)\\s?(?:[.:]|…)|(?:turn|move)\\s++(\\d++)\\b(?:\\s*+\\(\\w{5}\\))?"
                  "(?::| " TYPED_DASH " )?)"
                  "|(?|(north|south|white|black)\\b(?!'):?|([ns]):)"
                  "|(?:moves|and|then|plays|played)\\b:?)"};
    Match match;
    if (!pattern_take(&label, rest, &match))
        return false;
    if (match.groups[1].start)
        number_parse(match.groups[1], 0, INT64_MAX, &typed->number);
    if (match.groups[2].start) {
        typed->names_side = true;
        typed->side = strchr("nNwW", match.groups[2].start[0]) ? NORTH : SOUTH;
    }
    return true;
}

bool typed_take_number(Span *rest, TypedAction *typed) {
    size_t start = rest->length && rest->start[0] == ' ';
    size_t end = start;
    while (end < rest->length && rest->start[end] >= '0' && rest->start[end] <= '9')
        end++;
    if (!span_starts_with(span_after(*rest, end), span_of(". ")) ||
        !number_parse((Span){rest->start + start, end - start}, 0, INT64_MAX, &typed->number))
        return false;
    *rest = span_after(*rest, end + 2);
    return true;
}

static bool refuse_word(Span *rest, TypedAction *typed, Error *error) {
    static Pattern word = {.source = "(?s)^.[^\\s,;(){}]*+"};
    Match match;
    typed->text = pattern_take(&word, rest, &match) ? match.groups[0] : *rest;
    return notation_explain_form(typed->text, error);
}

/* Nearly every action is in the notation itself, and needs no pattern if what follows it can only
 * be another action, a number or a comment. */
static bool take_notation(Span *rest, TypedAction *typed) {
    size_t length = notation_scan_action(*rest, &typed->action);
    Span after = span_after(*rest, length);
    bool parted = after.length > 1 && (after.start[0] == ',' || after.start[0] == ' ');
    bool ends =
        !after.length || (parted && after.start[1] && strchr("123456789xp{", after.start[1]));
    if (!length || !ends)
        return false;
    typed->text = (Span){rest->start, length};
    typed->full_stop = false;
    *rest = span_after(after, after.length > 0);
    return true;
}

bool typed_take_action(Span *rest, TypedAction *typed, Error *error) {
    enum { TEXT = 1, FROM, TO, TARGET, FULL_STOP };
    static Pattern form = {
        .source = "(?i)^((?:moved?\\s++)?" SQUARE ARROW SQUARE
                  "|(?:x|×|attack(?:s|ed)?(?::|(?: \\w{5}'s [a-z ]{1,20}?)? on)?)" TYPED_BLANK
                  "*+" SQUARE "|(?:pass(?:e[sd])?|end)(?:\\s++(?:the )?turn(?!\\s++\\d++[.:]))?"
                  "|p|--|—|–|z0|0000|null"
                  "|none|\\(none\\)|no move|skip)" SENTENCE_REMARK
                  "[+#]?(?:(?![\\w-])|(?=x\\d))(\\.(?!\\.))?" GAP "*+"};
    Match match;
    if (take_notation(rest, typed))
        return true;
    if (!pattern_take(&form, rest, &match))
        return refuse_word(rest, typed, error);
    const Span *groups = match.groups;
    Action *action = &typed->action;
    typed->text = groups[TEXT];
    typed->full_stop = groups[FULL_STOP].start;
    *action = action_plain(ACTION_PASS);
    if (groups[TARGET].start) {
        action->kind = ACTION_ATTACK;
        return notation_read_square(groups[TARGET], &action->to, error);
    }
    if (!groups[FROM].start)
        return true;
    action->kind = ACTION_MOVE;
    return notation_read_square(groups[FROM], &action->from, error) &&
           notation_read_square(groups[TO], &action->to, error);
}

/* A new number before an action of the other side, or before a pass, ends the turn under way. */
static bool number_ends_turn(const TypedAction *typed, const Position *position,
                             Numbering *numbering) {
    Action action = typed->action;
    Side mover = position->turn.side;
    bool fresh = numbering->last && typed->number != numbering->last;
    numbering->last = typed->number;
    if (!fresh || !(position->turn.move_count || position->turn.battle))
        return false;
    if (action.kind == ACTION_PASS)
        return !numbering->within_turns;
    bool by_mover = action.kind == ACTION_MOVE ? position_holds(position, mover, action.from)
                                               : !position_holds(position, mover, action.to);
    numbering->within_turns |= by_mover;
    return !by_mover;
}

const char *typed_expand(const TypedAction *typed, const Position *position, Numbering *numbering,
                         Turn *actions) {
    const TurnState *turn = &position->turn;
    bool new_turn = typed->number && number_ends_turn(typed, position, numbering);
    if (typed->names_side) {
        new_turn = typed->side != turn->side;
        if (new_turn && !turn->move_count && !turn->battle && !outcome_is_over(position->outcome))
            return turn->side == NORTH ? "it is North's turn" : "it is South's turn";
    }
    actions->count = 0;
    if (new_turn || legality_implies_pass(position, typed->action))
        actions->actions[actions->count++] = action_plain(ACTION_PASS);
    actions->actions[actions->count++] = typed->action;
    numbering->in_sentence |= typed->names_side;
    if (typed->full_stop && numbering->in_sentence) {
        Position after = *position;
        for (int index = 0; index < actions->count; index++)
            position_try(&after, actions->actions[index]);
        if (after.turn.move_count && !outcome_is_over(after.outcome))
            actions->actions[actions->count++] = action_plain(ACTION_PASS);
        numbering->in_sentence = false;
    }
    return NULL;
}

/* Skips to the next action. False at the end of the line. */
static bool skip_labels(Span *line, TypedAction *typed) {
    while (line->length) {
        if (line->start[0] == ';')
            *line = span_after(*line, 1);
        else if (!typed_take_label(line, typed))
            return true;
    }
    return false;
}

/* The same, also past what a line copied from a game file has beside its actions. A result other
 * than `*` is not among these: it cannot be played, and must not be dropped. */
static bool skip_annotations(Span *line, TypedAction *typed) {
    static Pattern annotation = {.source =
                                     "^(?:\\{[^{}]*+\\}|\\$\\d++|[!?]++|(?:#|//).*+|\\*\\s*+$)"};
    while (skip_labels(line, typed))
        if (!pattern_take(&annotation, line, &(Match){0}))
            return true;
    return false;
}

static bool play_typed(const TypedAction *typed, Position *position, Numbering *numbering,
                       Actions *actions, Error *error) {
    Turn expanded;
    const char *reason = typed_expand(typed, position, numbering, &expanded);
    for (int index = 0; !reason && index < expanded.count; index++) {
        reason = position_try(position, expanded.actions[index]);
        if (!reason)
            actions_append(actions, expanded.actions[index]);
    }
    return !reason ||
           error_set(error, "Cannot play %s: %s", notation_action(typed->action).text, reason);
}

bool typed_read_actions(Span text, const Position *position, Actions *actions, Error *error) {
    Position now = *position;
    Numbering numbering = {0};
    TypedAction typed = {0};
    for (Span line; span_next_word(&text, "\r\n", &line);) {
        if (line_is_remark(line))
            continue;
        for (typed_skip_margin(&line, &typed); skip_annotations(&line, &typed);) {
            if (!typed_take_action(&line, &typed, error))
                return error_prefix(error, "Cannot read \"%s\": ", quote_span(typed.text).text);
            if (!play_typed(&typed, &now, &numbering, actions, error))
                return false;
            typed = (TypedAction){0};
        }
    }
    return true;
}

bool typed_starts_action(Span text) {
    static Pattern sign = {.source = "(?i)^(?:pass\\b|\\d++[a-z](?:$|\\d|[-,;]|" ARROW NEAR_SQUARE
                                     "\\b)|x\\d|[a-z]\\d\\d?" ARROW "[a-z]\\d\\d?\\b)"};
    TypedAction typed = {0};
    Error ignored;
    typed_skip_margin(&text, &typed);
    /* A word such as "end" may also start a title, so what follows it decides. */
    for (bool word = false;; word = true) {
        if (!skip_labels(&text, &typed))
            return word;
        if (pattern_match(&sign, text, NULL))
            return true;
        if (!typed_take_action(&text, &typed, &ignored))
            return word && strchr("{(*", typed.text.start[0]);
        if (typed.action.kind != ACTION_PASS)
            return true;
    }
}

bool typed_holds_action(Span text) {
    static Pattern action = {
        .source = "(?i)\\b(?:[a-z]?\\d\\d? ?[a-t](?:" ARROW "|[^a-wyz\\d]{1,5})\\d\\d? ?[a-t]"
                  "|x\\d\\d?[a-t]|[a-y]\\d\\d?-?[a-y]\\d\\d?|\\d\\d?[a-t]\\W++pass)\\b"
                  "|^[^a-z]*+pass[^a-z]*+$"};
    return pattern_match(&action, text, NULL);
}
