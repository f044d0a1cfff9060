#include "tools/play/game/session.h"

#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/platform/memory.h"

/* Two engines may never finish, and a watcher cannot surrender. */
enum { WATCHED_TURNS = 400 };

enum { ENGINE_TIMEOUT_MILLISECONDS = 10000, MAX_QUERY_FAILURES = 2 };

void play_init(PlaySession *session, const PlayOptions *options) {
    *session = (PlaySession){
        .options = options,
        .record.rules = options->rules,
        .setup = options->setup,
        .random = {(uint64_t)options->seed},
        .people = options->people,
        .level = options->level,
        .flipped = options->flip,
        .engine = {.launch.command = options->engine, .timeout = ENGINE_TIMEOUT_MILLISECONDS}};
    uci_offer_number(&session->engine, "Seed", options->seed);
}

void play_destroy(PlaySession *session) {
    uci_destroy(&session->engine);
    game_destroy(session->game);
    record_destroy(&session->record);
    memory_free(session->editor);
    game_folder_destroy(&session->autosave.folder);
    text_destroy(&session->last_saved);
    seen_files_destroy(&session->seen);
    text_destroy(&session->notice);
    text_destroy(&session->page);
    text_destroy(&session->question);
    text_destroy(&session->pending);
}

static int64_t choose_turn_limit(const PlaySession *session, const GameRecord *record) {
    const PlayOptions *options = session->options;
    int64_t number = game_position(record->game)->turn.number;
    int64_t limit = options->turn_limit_given ? options->turn_limit : record->turn_limit;
    if (!limit && !options->turn_limit_given && session->people == PEOPLE_NONE)
        limit = number - 1 + WATCHED_TURNS;
    /* The position after the last turn has to be one that loads. */
    if (limit >= MAX_TURN_NUMBER || (!limit && number > MAX_TURN_NUMBER - LARGEST_TURN_LIMIT))
        limit = MAX_TURN_NUMBER - 1;
    return limit;
}

void play_replace_game(PlaySession *session, GameRecord *record) {
    int64_t limit = choose_turn_limit(session, record);
    Game *game = record_take_game(record, limit);
    play_cancel_search(session);
    game_destroy(session->game);
    record_destroy(&session->record);
    memory_free(session->editor);
    session->editor = NULL;
    session->game = game;
    session->record = *record;
    *record = (GameRecord){0};
    limit = session->turn_limit = game_turn_limit(game);
    uci_new_game(&session->engine, session->record.rules,
                 limit < LARGEST_TURN_LIMIT ? limit : LARGEST_TURN_LIMIT);
    session->autosave = (AutosaveState){.folder = session->autosave.folder};
    session->paused = false;
    session->failures = 0;
    session->revision++;
}

Position play_renumber_for_engine(const PlaySession *session, const Position *position) {
    Position copy = *position;
    int64_t excess = session->turn_limit - LARGEST_TURN_LIMIT;
    if (excess > 0)
        copy.turn.number = copy.turn.number > excess ? copy.turn.number - excess : 1;
    return copy;
}

const Position *play_position(const PlaySession *session) {
    return session->editor ? &session->editor->view : game_position(session->game);
}

bool play_in_progress(const PlaySession *session) {
    return !session->editor && !outcome_is_over(game_outcome(session->game));
}

bool play_awaits_person(const PlaySession *session) {
    return play_in_progress(session) &&
           play_is_person(session, game_position(session->game)->turn.side);
}

Bitboard play_targets(const Position *position) {
    ActionList list;
    position_legal_actions(position, &list);
    Bitboard targets = {0};
    for (int index = 0; index < list.count; index++)
        if (list.actions[index].kind == ACTION_ATTACK)
            bitboard_add(&targets, list.actions[index].to);
    return targets;
}

static int compare_threats(const void *a, const void *b) {
    const ReportedThreat *first = a;
    const ReportedThreat *second = b;
    return first->target == second->target ? first->square - second->square
                                           : (int)second->target - (int)first->target;
}

static bool query_threats(UciClient *engine, const Position *position, ThreatList *threats) {
    SCOPED(Text) reply = {0};
    uci_set_position(engine, position);
    bool answered = uci_query(engine, "threats", &reply, &(Error){0});
    threats->count = 0;
    ReportedThreat threat;
    for (Span rest = text_span(&reply);
         threats->count < MAX_REPORTED_THREATS && reply_take_threat(&rest, &threat);)
        if (threat.target != THREATENS_UNIT ||
            position_holds(position, position->turn.side, threat.square))
            threats->items[threats->count++] = threat;
    qsort(threats->items, (size_t)threats->count, sizeof *threats->items, compare_threats);
    static Pattern end = {.source = "(?mi)^ok$"};
    return answered && pattern_match(&end, text_span(&reply), NULL);
}

bool play_find_threats(PlaySession *session, const Position *position, Side side,
                       ThreatList *threats) {
    if (session->engine.search.running || session->query_failures >= MAX_QUERY_FAILURES)
        return false;
    Position asked = *position;
    /* The query is about the side to move, so a turn that has just ended is given back. */
    if (asked.turn.side != side)
        asked.turn = turn_state_begin(side, asked.turn.number - 1);
    asked = play_renumber_for_engine(session, &asked);
    bool known = query_threats(&session->engine, &asked, threats);
    session->query_failures = known ? 0 : session->query_failures + 1;
    return known;
}

bool play_say(PlaySession *session, const char *format, ...) {
    if (session->notice.length)
        text_append_char(&session->notice, ' ');
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&session->notice, format, arguments);
    va_end(arguments);
    return false;
}

bool play_confirm(PlaySession *session, const char *question, const char *command, Span arguments) {
    if (!session->interactive || session->pending.length)
        return true;
    text_append(&session->question, question);
    text_printf(&session->pending, "%s %.*s", command, (int)arguments.length, arguments.start);
    return false;
}

void play_introduce(PlaySession *session) {
    if (session->people == PEOPLE_NONE)
        play_say(session, "The engine plays both sides, at level %d.", session->level);
    else if (session->people == PEOPLE_BOTH)
        play_say(session, "North has the capital letters, and South the small ones.");
    else
        play_say(session, "You are %s, against level %d.",
                 session->people == PEOPLE_NORTH ? "North (capital letters)"
                                                 : "South (small letters)",
                 session->level);
}

void play_cancel_search(PlaySession *session) {
    uci_cancel(&session->engine);
    session->wants_hint = false;
    session->hint.count = 0;
}

void play_note_change(PlaySession *session) {
    session->revision++;
    session->autosave.changed = !session->editor;
}

static Turn hint_after(Turn hint, const Action *steps, size_t count) {
    Turn rest = {0};
    for (int index = 0; index < hint.count; index++) {
        if ((size_t)index >= count)
            rest.actions[rest.count++] = hint.actions[index];
        else if (!action_equal(hint.actions[index], steps[index]))
            break;
    }
    return rest;
}

void play_actions(PlaySession *session, const Action *steps, size_t count) {
    Turn hint = hint_after(session->hint, steps, count);
    int64_t turn = game_position(session->game)->turn.number;
    play_cancel_search(session);
    Refusal refusal;
    if (!game_play(session->game, steps, count, &refusal)) {
        play_say(session, "Nothing was played: %s.", refusal.reason);
        return;
    }
    session->hint = hint;
    play_note_change(session);
    session->autosave.due |=
        game_position(session->game)->turn.number != turn || !play_in_progress(session);
}

ExitStatus play_exit_status(const PlaySession *session) {
    Outcome outcome = game_outcome(session->game);
    if (play_in_progress(session) && !play_awaits_person(session) && play_engine_is_broken(session))
        return STATUS_ERROR;
    if (!outcome_is_win(outcome) || !play_is_person(session, side_other(outcome.winner)))
        return STATUS_OK;
    bool person_won = play_is_person(session, outcome.winner) && outcome.condition != END_SURRENDER;
    return person_won ? STATUS_OK : STATUS_LOST;
}

bool input_read_actions(const PlaySession *session, Span line, Actions *actions, Error *error) {
    if (session->editor)
        return error_set(error, "The game has not begun: place your army, then type start.");
    if (!play_in_progress(session))
        return error_set(error, "The game is over.");
    Position position = *play_position(session);
    if (!typed_read_actions(line, &position, actions, error))
        return error_set(error, "%s.", error->message);
    for (size_t index = 0; index < actions->count; index++) {
        if (!play_is_person(session, position.turn.side))
            return error_set(error, "Cannot play %s: it would be the engine's turn, as %s.",
                             notation_action(actions->items[index]).text,
                             side_title(position.turn.side));
        position_play(&position, actions->items[index]);
    }
    return actions->count || error_set(error, "Name an action, such as 6G7H, x7H or pass.");
}
