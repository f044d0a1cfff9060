#include "tools/play/view/status.h"

#include "src/platform/clock.h"
#include "tools/play/view/words.h"

#include <inttypes.h>

static void write_muster(Text *text, const Muster *muster) {
    text_printf(text, "%s places its army\n", side_title(muster->side));
    const Army *army = &muster->view.armies[muster->side];
    if (army->alive & ~army->online)
        text_printf(text, "Beware: %d offline\n", bits_count(army->alive & ~army->online));
    if (muster_is_complete(muster)) {
        text_append(text, "All placed: type start\n");
        return;
    }
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++)
        text_printf(text, "%s%c %s: %d left\n", kind == muster->kind ? "> " : "  ",
                    unit_letter(muster->side, kind), words_kind(kind), muster_left(muster, kind));
}

static void write_turn(Text *text, const Table *table) {
    const TurnState *turn = &table_position(table)->turn;
    const char *who = table->people == PEOPLE_BOTH         ? "to move"
                      : table_is_person(table, turn->side) ? "(you)"
                                                           : "(engine)";
    text_printf(text, "Turn %" PRId64 ": %s %s\n", turn->number, side_title(turn->side), who);
    if (turn->battle)
        text_printf(text, "Moves left: 0; %s\n", turn->attack_spent ? "no attack" : "may attack");
    else
        text_printf(text, "Moves left: %d of %d\n", MOVES_PER_TURN - turn->move_count,
                    MOVES_PER_TURN);
    if (turn->must_retreat != NO_SQUARE)
        text_printf(text, "%s must retreat first\n", notation_square(turn->must_retreat).text);
    if (table->paused && !table_awaits_person(table))
        text_append(text, "Paused: go continues\n");
}

void status_write(Text *text, const Table *table) {
    if (table->muster) {
        write_muster(text, table->muster);
        return;
    }
    if (table_is_open(table)) {
        write_turn(text, table);
    } else {
        words_outcome(text, game_outcome(table->game));
        text_append_char(text, '\n');
    }
    const Army *armies = table_position(table)->armies;
    text_printf(text, "Units: North %d, South %d\n", bits_count(armies[NORTH].alive),
                bits_count(armies[SOUTH].alive));
}

void status_thinking(Text *text, const Table *table) {
    const Engine *engine = &table->engine;
    text_printf(text, "%s... %.1f s\n", table->wants_hint ? "Finding a hint" : "Thinking",
                (double)(clock_milliseconds() - engine->started) / 1000);
    if (engine->info.score_kind != SCORE_NONE) {
        text_printf(text, "Depth %d, ", engine->info.depth);
        words_score(text, &engine->info, table_position(table)->turn.side);
        text_append_char(text, '\n');
    }
}

void status_introduce(Table *table) {
    if (table->people == PEOPLE_NONE)
        table_say(table, "The engine plays both sides, at level %d.", table->level);
    else if (table->people == PEOPLE_BOTH)
        table_say(table, "North has the capital letters, and South the small ones.");
    else
        table_say(table, "You are %s, against level %d.",
                  table->people == PEOPLE_NORTH ? "North (capital letters)"
                                                : "South (small letters)",
                  table->level);
}

void status_welcome(Table *table) {
    if (!table->options->load)
        status_introduce(table);
    if (table->muster)
        table_say(table, "Place your army in your own half, or type auto. The other stays hidden.");
    else if (table_is_open(table))
        table_say(table, "Take both enemy arsenals or destroy the army to win. New here? Type "
                         "rules, or help.");
}
