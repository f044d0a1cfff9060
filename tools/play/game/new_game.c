#include "tools/play/game/new_game.h"

#include "src/book/deployment.h"
#include "src/notation/kfen.h"

/* A published set-up that is close to even. */
static const char LEVEL_SETUP[] = "pump-house";

static void begin(PlaySession *session, const Setup *setup) {
    GameRecord record = {.rules = session->record.rules};
    tags_set(&record.tags, "Date", clock_format_utc("%Y.%m.%d").text);
    record.game = game_create(setup, rules_of_choice(record.rules));
    play_replace_game(session, &record);
}

static int deployment_index(const PlaySession *session) {
    if (session->setup == SETUP_LEVEL)
        return deployment_find(LEVEL_SETUP);
    return session->setup >= 0 ? session->setup
                               : deployment_of_startpos(session->record.rules.preset);
}

/* The side's army as the engine would place it on the position's map. False if it cannot. */
static bool query_deployment(UciClient *engine, const Position *position, Side side, Setup *setup) {
    SCOPED(Text) reply = {0};
    SCOPED(Text) rows = {0};
    Error ignored;
    uci_set_position(engine, position);
    return uci_query(engine, side == NORTH ? "deploy north" : "deploy south", &reply, &ignored) &&
           reply_find(text_span(&reply), "deploy", &rows) &&
           kfen_read_rows(text_span(&rows), position->rules, setup, &ignored);
}

void new_game_fill_army(PlaySession *session) {
    Setup models[2];
    uci_offer_number(&session->engine, "Seed", random_below(&session->random, INT32_MAX));
    int count = query_deployment(&session->engine, game_position(session->game),
                                 session->editor->side, models);
    uci_offer_number(&session->engine, "Seed", session->options->seed);
    /* For an engine that cannot deploy, or leaves units out. */
    deployment_setup(deployment_choose(&session->random), &models[count++]);
    editor_fill(session->editor, models, count);
}

/* Places the engine's armies up to the next one that is a person's. */
static void advance(PlaySession *session) {
    DeploymentEditor *editor = session->editor;
    while (editor->committed < SIDES && !play_is_person(session, editor->side)) {
        new_game_fill_army(session);
        editor_commit(editor);
    }
    if (editor->committed < SIDES)
        return;
    begin(session, &editor->hidden);
    session->autosave.changed = session->autosave.due = true;
}

void new_game_commit_army(PlaySession *session) {
    editor_commit(session->editor);
    play_note_change(session);
    advance(session);
}

void new_game_start(PlaySession *session) {
    Setup setup;
    deployment_setup(deployment_index(session), &setup);
    begin(session, &setup);
    play_introduce(session);
    if (session->setup != SETUP_FREE)
        return;
    session->editor = editor_create(&setup, game_position(session->game)->rules,
                                    session->people == PEOPLE_SOUTH ? SOUTH : NORTH);
    advance(session);
}
