#include "tools/play/game/session.h"

#include "src/book/deployment.h"
#include "tools/play/game/saved_games.h"

/* Two engines may never finish, and a watcher cannot surrender. */
enum { WATCHED_TURNS = 400 };

enum { ENGINE_TIMEOUT_MILLISECONDS = 10000 };

void play_replace_game(PlaySession *session, LoadedGame *loaded) {

    play_cancel_search(session);
    game_destroy(session->game);
    metadata_destroy(&session->metadata);
    editor_destroy(session->editor);
    session->editor = NULL;
    session->game = loaded->game;
    session->metadata = loaded->metadata;
    session->rules = loaded->rules;
    *loaded = (LoadedGame){0};
    int64_t limit = session->options->turn_limit;
    if (session->people == PEOPLE_NONE && !session->options->turn_limit_given)
        limit = game_position(session->game)->turn.number - 1 + WATCHED_TURNS;
    game_set_turn_limit(session->game, limit);
    uci_new_game(&session->engine, session->rules, limit);
    session->paused = session->files.claimed = session->files.unsaved = false;
    session->failures = 0;
    session->revision++;
}

static bool begin(PlaySession *session, const Setup *setup, RuleChoice rules) {
    LoadedGame loaded = {.game = game_create(setup, rules_of_choice(rules)), .rules = rules};
    if (!loaded.game)
        return false;
    play_replace_game(session, &loaded);
    return true;
}

bool play_start_deployed(PlaySession *session) {
    session->files.unsaved = begin(session, &session->editor->hidden, session->rules);
    return session->files.unsaved;
}

static bool set_up(PlaySession *session) {
    const PlayOptions *options = session->options;
    Setup setup;
    deployment_setup(options->setup >= 0 ? options->setup
                                         : deployment_of_startpos(options->rules.preset),
                     &setup);
    if (!begin(session, &setup, options->rules))
        return false;
    if (options->setup != SETUP_FREE)
        return true;
    session->editor = editor_create(options->rules, session->people, options->seed);
    return session->editor && (session->people != PEOPLE_NONE || play_start_deployed(session));
}

static bool prepare(PlaySession *session, Error *error) {
    const PlayOptions *options = session->options;
    uci_offer_number(&session->engine, "Seed", options->seed);
    if (options->load && !files_load_first(session, error))
        return false;
    if (!options->load && !set_up(session))
        return error_set(error, "out of memory");
    /* Two people can do without an engine. */
    return uci_prepare(&session->engine, error) ||
           (session->people == PEOPLE_BOTH && !options->engine);
}

bool play_init(PlaySession *session, const PlayOptions *options, Error *error) {
    *session = (PlaySession){
        .options = options,
        .people = options->people,
        .level = options->level,
        .engine = {.launch.command = options->engine, .timeout = ENGINE_TIMEOUT_MILLISECONDS}};
    if (prepare(session, error))
        return true;
    play_destroy(session);
    return false;
}

void play_destroy(PlaySession *session) {
    uci_destroy(&session->engine);
    game_destroy(session->game);
    metadata_destroy(&session->metadata);
    editor_destroy(session->editor);
    text_destroy(&session->files.last);
    text_destroy(&session->notice);
    text_destroy(&session->page);
    text_destroy(&session->question);
    text_destroy(&session->pending);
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

bool play_say(PlaySession *session, const char *format, ...) {
    if (session->notice.length)
        text_append_char(&session->notice, ' ');
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&session->notice, format, arguments);
    va_end(arguments);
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
    session->files.unsaved = !session->editor;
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
    if (game_position(session->game)->turn.number != turn || !play_in_progress(session))
        files_autosave(session);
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
