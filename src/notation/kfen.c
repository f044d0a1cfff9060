#include "src/notation/kfen.h"

#include "src/base/pattern.h"
#include "src/notation/kfen_board.h"
#include "src/notation/kfen_fields.h"
#include "src/notation/notation.h"

enum { SHORT_PARTS = ROWS + FIELD_TURN_NUMBER, MAX_PARTS = ROWS + FIELDS };

typedef struct {
    size_t count; /* may be more than are kept */
    Span parts[MAX_PARTS];
} Parts;

/* A slash, a line's end, or both together, end a part. */
static Parts split(Span text) {
    Parts split = {0};
    Span line;
    while (span_next_word(&text, "\r\n", &line)) {
        line = span_trim(line);
        if (split.count && line.length && line.start[0] == '/')
            line = span_after(line, 1);
        Span part;
        while (line.length && span_next_field(&line, '/', &part))
            if (split.count++ < MAX_PARTS)
                split.parts[split.count - 1] = span_trim(part);
    }
    return split;
}

static bool read_setup(Span text, Rules rules, Setup *setup, Turn *actions, Error *error) {
    Parts kfen = split(text);
    const Span *fields = &kfen.parts[ROWS];
    bool usual = kfen.count == MAX_PARTS - 1 || kfen.count == MAX_PARTS;
    if (!usual && kfen.count != ROWS && kfen.count != SHORT_PARTS)
        return error_set(error,
                         "it has %zu part%s; expected %d rows, alone or followed by "
                         "side/phase/actions/turn number/retreats",
                         kfen.count, plural(kfen.count), ROWS);
    if (!kfen_board_read(kfen.parts, rules, setup, error))
        return false;
    if (usual)
        return kfen_fields_read(fields, rules, setup, error);
    return kfen.count == ROWS || kfen_fields_read_short(fields, setup, actions, error);
}

bool kfen_may_go_on(Span text, const Span *line) {
    static Pattern fields[FIELDS] = {
        [FIELD_SIDE] = {.source = "(?i)^[\\s/]*+[NS]\\s*+(?:/|$)"},
        [FIELD_PHASE] = {.source = ""},
        [FIELD_ACTIONS] = {.source = ""},
        [FIELD_TURN_NUMBER] = {.source = "^[\\s/]*+\\d++\\s*+(?:/|$)"},
        [FIELD_RETREATS] = {.source = ""},
        [FIELD_EXTRAS] = {.source = "(?i)^[\\s/]*+(?:spent|retreated)"}};
    size_t count = split(text).count;
    if (count >= MAX_PARTS || !line)
        return count < MAX_PARTS;
    size_t added = split(*line).count;
    if (!added || added >= ROWS)
        return false;
    return count < ROWS || pattern_match(&fields[count - ROWS], *line, NULL);
}

bool kfen_read_rows(Span text, Rules rules, Setup *setup, Error *error) {
    Parts rows = split(text);
    return rows.count == ROWS ? kfen_board_read(rows.parts, rules, setup, error)
                              : error_set(error, "expected %d rows, not %zu", ROWS, rows.count);
}

/* All within the one turn, so no pass is implied. */
static bool play_listed(Game *game, const Turn *actions, Error *error) {
    const Position *position = game_position(game);
    Side mover = position->turn.side;
    for (int index = 0; index < actions->count; index++) {
        const Action *action = &actions->actions[index];
        Refusal refusal = {.reason = position->turn.side == mover
                                         ? legality_refusal(position, *action)
                                         : "the turn is over"};
        if (refusal.reason || !game_play(game, action, 1, &refusal))
            return error_set(error, "Invalid KFEN: actions: number %d (%s) cannot be played: %s",
                             index + 1, notation_action(*action).text, refusal.reason);
    }
    return true;
}

Game *kfen_read(Span text, Rules rules, Error *error) {
    Setup setup;
    Turn actions = {0};
    if (!read_setup(text, rules, &setup, &actions, error)) {
        error_prefix(error, "Invalid KFEN: ");
        return NULL;
    }
    Game *game = game_create(&setup, rules);
    if (game ? play_listed(game, &actions, error) : error_set(error, "out of memory"))
        return game;
    game_destroy(game);
    return NULL;
}

void kfen_write(Text *text, const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    kfen_board_write(text, &setup);
    kfen_fields_write(text, &setup.turn);
}
