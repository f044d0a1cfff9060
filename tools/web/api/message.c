/* Finds the turns in a message. */
#include "src/base/pattern.h"
#include "src/notation/typed.h"
#include "tools/record/page/game_json.h"
#include "tools/web/api/handlers.h"

typedef struct {
    json_t *turns;
    GameResult result;
    int64_t number; /* of the turn being gathered */
    int64_t named;  /* by the sentence so far, as in "here is turn 7 for you" */
    Text text;
    bool ended;   /* by an attack or a pass */
    bool flowing; /* the last word was an action */
    bool bare;    /* the line has no prose */
} Message;

static bool take_filler(Span *rest, TypedAction *typed) {
    static Pattern annotation = {.source = "^(?:;|\\{[^{}]{0,2000}+\\}|\\$\\d++|[!?]++|\\*)"};
    return typed_take_label(rest, typed) || pattern_take(&annotation, rest, &(Match){0});
}

static bool is_bare(Span line) {
    TypedAction typed = {0};
    Error ignored;
    while (line.length)
        if (!game_result_take(&line, &(GameResult){0}) && !take_filler(&line, &typed) &&
            !typed_take_action(&line, &typed, &ignored))
            return false;
    return true;
}

static void end_turn(Message *message) {
    if (message->text.length)
        json_add(message->turns, json_pack("{sI ss}", "number", (json_int_t)message->number, "text",
                                           text_string(&message->text)));
    text_clear(&message->text);
}

static void add_action(Message *message, const TypedAction *typed) {
    int64_t number = typed->number ? typed->number : message->named;
    bool renumbered = number && (number != message->number || message->ended);
    if (renumbered || (message->ended && !message->flowing && !message->bare)) {
        end_turn(message);
        message->number = number;
    }
    if (typed->names_side)
        text_printf(&message->text, "%s: ", side_title(typed->side));
    text_append_span(&message->text, typed->text);
    text_append(&message->text, typed->full_stop ? ".," : ",");
    message->ended = typed->action.kind != ACTION_MOVE;
    message->flowing = true;
    message->named = 0;
}

/* "End", "skip" and a dash are also prose, and a line of dashes starts a signature. */
static bool is_meant(const Message *message, const TypedAction *typed) {
    if (typed->action.kind != ACTION_PASS || typed->number || typed->names_side)
        return true;
    if (message->named && span_is(typed->text, "pass"))
        return true;
    return message->ended ? message->bare && span_is(typed->text, "pass")
                          : message->bare || message->flowing;
}

/* A slip in an action is kept, so that the turn is refused, and not played without it. */
static bool is_mistyped(const Message *message, const TypedAction *typed) {
    static Pattern action = {.source = "(?i)^(?:\\d++[a-z]-?\\d++[a-z]?|x\\d++[a-z]?)\\b"};
    static Pattern square = {.source = "(?i)^\\d++[a-z]\\b"};
    bool expected = typed->number || (message->flowing && !message->ended);
    return pattern_match(&action, typed->text, NULL) ||
           (expected && pattern_match(&square, typed->text, NULL));
}

/* A score such as 1-0 in a sentence is no result. */
static bool take_result(Message *message, Span *line) {
    static Pattern resigns = {.source = "(?i)resign"};
    Span rest = *line;
    GameResult result;
    if (!game_result_take(&rest, &result) ||
        !(message->flowing || message->bare ||
          pattern_match(&resigns, (Span){line->start, line->length - rest.length}, NULL)))
        return false;
    if (result != RESULT_UNFINISHED)
        message->result = result;
    *line = rest;
    return true;
}

/* A side's name before a comma is a greeting, and says nothing of whose turn it is. */
static bool take_greeting(Span *line) {
    static Pattern greeting = {.source = "(?i)^(?:north|south|white|black)\\s*+(?:[,!.]|$)"};
    return pattern_take(&greeting, line, &(Match){0});
}

/* The other player's turn, or one in an earlier sentence, is not the number of what follows. */
static void follow_sentence(Message *message, Span *line) {
    static Pattern others = {.source = "(?i)^(?:after|your|to) (?:turn|move) \\d++"};
    static Pattern named = {.source = "(?i)^(?:(?:turn|move) #?|#)(\\d{1,15})\\b"};
    static Pattern stop = {.source = "^[\\s,]*+[.!?]"};
    Match match;
    if (pattern_take(&others, line, &match) || pattern_match(&stop, *line, NULL))
        message->named = 0;
    else if (pattern_match(&named, *line, &match))
        number_parse(match.groups[1], 0, INT64_MAX, &message->named);
}

static void read_line(Message *message, Span line, TypedAction *typed) {
    static Pattern word = {.source = "(?s)^(?:[\\w\\x80-\\xff]++|.)"};
    static Pattern quoting = {.source = "^[>\\s]*+"};
    pattern_take(&quoting, &line, &(Match){0});
    typed_skip_margin(&line, typed);
    message->bare = is_bare(line);
    message->flowing = false;
    for (follow_sentence(message, &line); line.length; follow_sentence(message, &line)) {
        if (take_result(message, &line) || take_greeting(&line) || take_filler(&line, typed))
            continue;
        Span rest = line;
        Error ignored;
        bool read = typed_take_action(&rest, typed, &ignored);
        if (read ? is_meant(message, typed) : is_mistyped(message, typed)) {
            typed->action.kind = read ? typed->action.kind : ACTION_MOVE;
            add_action(message, typed);
            line = rest;
        } else {
            pattern_take(&word, &line, &(Match){0});
            message->flowing = false;
        }
        *typed = (TypedAction){0};
    }
}

json_t *message_read(Request *request, Error *error) {
    Span text = json_span(json_object_get(request->body, "text"));
    if (text.length > MAX_MESSAGE_SIZE) {
        error_set(error, "a message with turns has at most %d bytes", MAX_MESSAGE_SIZE);
        return NULL;
    }
    Message message = {.turns = json_array()};
    TypedAction typed = {0};
    for (Span line; span_next_word(&text, "\r\n", &line);)
        read_line(&message, line, &typed);
    end_turn(&message);
    text_destroy(&message.text);
    return json_pack("{so ss}", "turns", message.turns, "result", game_result_name(message.result));
}
