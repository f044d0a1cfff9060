#include "tools/web/api/request.h"

#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/kfen_board.h"
#include "src/notation/typed.h"
#include "src/record/builder.h"
#include "src/record/verdict.h"
#include "tools/record/page/game_json.h"

enum { MAX_SCORE = 1000000000, MAX_DEPTH = 100000 };

int64_t request_number(const json_t *object, const char *key, int64_t low, int64_t high) {
    const json_t *value = json_object_get(object, key);
    double number = json_number_value(value);
    if (!json_is_number(value) || number <= (double)low)
        return low;
    return number >= (double)high ? high : (int64_t)number;
}

bool request_read_side(const json_t *value, Side *side, Error *error) {
    *side = span_is(json_span(value), "south") ? SOUTH : NORTH;
    return span_is(json_span(value), game_json_side(*side)) ||
           error_set(error, "a side is north or south");
}

static bool read_tags(const json_t *list, GameRecord *record, Error *error) {
    static Pattern tag_name = {.source = "^[^\\0- [\\]\"{};]++$"};
    if (json_array_size(list) > MAX_RECORD_TAGS)
        return error_set(error, "a game has at most %d tags", MAX_RECORD_TAGS);
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *tag = json_array_get(list, index);
        Span name = json_span(json_array_get(tag, 0));
        if (!pattern_match(&tag_name, name, NULL))
            return error_set(error, "'%s' cannot name a tag", quote_span(name).text);
        tags_insert(&record->tags, index, name, json_span(json_array_get(tag, 1)));
    }
    return record_init_from_tags(record, (RuleChoice){0}, false, error);
}

static bool play(RecordBuilder *builder, Action action, Error *error) {
    /* The bare reason is for a player who has just tried the action on the board. */
    const char *reason = legality_refusal(&builder->now, action);
    return reason ? error_set(error, "%s", reason) : builder_play(builder, action, error);
}

static bool play_listed(RecordBuilder *builder, const json_t *actions, Error *error) {
    for (size_t index = 0; index < json_array_size(actions); index++) {
        Action action;
        if (!notation_read_action(json_span(json_array_get(actions, index)), &action, error) ||
            !play(builder, action, error))
            return false;
    }
    return true;
}

static bool play_typed(RecordBuilder *builder, Span text, Error *error) {
    SCOPED(Actions) actions = {0};
    bool played = typed_read_actions(text, &builder->now, &actions, error);
    for (size_t index = 0; played && index < actions.count; index++)
        played = play(builder, actions.items[index], error);
    return played;
}

bool request_check_length(const GameRecord *record, Error *error) {
    return variation_count_all(&record->main, ITEM_TURN) <= MAX_PAGE_TURNS ||
           error_set(error, "the board shows games of at most %d turns", MAX_PAGE_TURNS);
}

bool request_read_position(Request *request, Error *error) {
    GameRecord *record = &request->record;
    if (!read_tags(json_object_get(request->body, "tags"), record, error))
        return false;
    RecordBuilder builder;
    builder_init(&builder, record);
    return play_listed(&builder, json_object_get(request->body, "actions"), error) &&
           play_typed(&builder, json_span(json_object_get(request->body, "typed")), error) &&
           request_check_length(record, error);
}

static TurnNote read_note(const json_t *turn) {
    const json_t *score = json_object_get(turn, "score");
    bool mate = json_object_get(score, "mate");
    TurnNote note = {.timed = json_is_number(json_object_get(turn, "time")),
                     .milliseconds = request_number(turn, "time", 0, INT32_MAX)};
    if (mate || json_object_get(score, "cp")) {
        note.score_kind = mate ? SCORE_MATE : SCORE_CENTI;
        note.score = (int)request_number(score, mate ? "mate" : "cp", -MAX_SCORE, MAX_SCORE);
        note.depth = (int)request_number(turn, "depth", 0, MAX_DEPTH);
    }
    return note;
}

/* Each paragraph is a comment, as game_json.c joins them. */
static void add_comment(Variation *line, const json_t *object, const char *key) {
    for (const char *rest = json_span(json_object_get(object, key)).start; *rest;) {
        const char *end = strstr(rest, COMMENT_SEPARATOR);
        Span comment = span_trim(end ? (Span){rest, (size_t)(end - rest)} : span_of(rest));
        if (comment.length)
            variation_append_comment(line, comment);
        rest = end ? end + strlen(COMMENT_SEPARATOR) : "";
    }
}

static bool add_reason(Variation *line, const json_t *review, Error *error) {
    const json_t *actions = json_object_get(review, "better");
    Span reason = span_trim(json_span(json_object_get(review, "reason")));
    Turn better = {0};
    if (json_array_size(actions) > MOVES_PER_TURN + 1)
        return error_set(error, "a better turn is one turn");
    for (size_t index = 0; index < json_array_size(actions); index++)
        if (!notation_read_action(json_span(json_array_get(actions, index)),
                                  &better.actions[better.count++], error))
            return false;
    if (json_is_true(json_object_get(review, "coded")))
        verdict_append_reason(line, (int)request_number(review, "glyph", 0, MAX_GLYPH),
                              better.count ? &better : NULL, reason);
    else if (reason.length)
        variation_append_comment(line, reason);
    return true;
}

static bool read_line(RecordBuilder *builder, const json_t *turns, Error *error);

static bool read_turn(RecordBuilder *builder, const json_t *turn, Error *error) {
    size_t count = builder->turn_count;
    add_comment(builder->line, turn, "preface");
    if (!play_listed(builder, json_object_get(turn, "actions"), error))
        return false;
    if (builder->turn_count != count + 1)
        return error_set(error, "an entry of a line must be one turn");
    builder_last_turn(builder)->note = read_note(turn);

    const json_t *glyphs = json_object_get(turn, "glyphs");
    for (size_t index = 0; index < json_array_size(glyphs); index++) {
        json_int_t glyph = json_integer_value(json_array_get(glyphs, index));
        if (glyph < 0 || glyph > MAX_GLYPH)
            return error_set(error, "a glyph is a number from 0 to %d", MAX_GLYPH);
        variation_append(builder->line, (RecordItem){ITEM_GLYPH, .glyph = (int)glyph});
    }
    add_comment(builder->line, turn, "comment");
    if (!add_reason(builder->line, json_object_get(turn, "review"), error))
        return false;

    const json_t *variations = json_object_get(turn, "variations");
    for (size_t index = 0; index < json_array_size(variations); index++) {
        const json_t *line = json_array_get(variations, index);
        RecordBuilder branch;
        if (json_array_size(line) &&
            !(builder_branch(builder, &branch, error) && read_line(&branch, line, error)))
            return false;
        add_comment(builder->line, json_array_get(line, 0), "afterword");
    }
    return true;
}

static bool read_line(RecordBuilder *builder, const json_t *turns, Error *error) {
    for (size_t index = 0; index < json_array_size(turns); index++) {
        if (index && builder->now.turn.number == builder->turn_start.turn.number)
            return error_set(error, "only the last turn of a line may be unfinished");
        if (!read_turn(builder, json_array_get(turns, index), error))
            return false;
    }
    return true;
}

bool request_read_game(Request *request, Error *error) {
    const json_t *game = json_object_get(request->body, "game");
    GameRecord *record = &request->record;
    if (!read_tags(json_object_get(game, "tags"), record, error))
        return false;
    RecordBuilder builder;
    builder_init(&builder, record);
    add_comment(&record->main, game, "comment");
    if (!read_line(&builder, json_object_get(game, "turns"), error) ||
        !request_check_length(record, error))
        return false;
    GameResult result = record_result_at(record, &builder.now);
    if (result == RESULT_UNFINISHED &&
        !game_result_read(json_span(json_object_get(game, "result")), &result))
        return error_set(error, "a result is 1-0, 0-1, 1/2-1/2 or *");
    return record_set_result(record, result, error);
}

typedef bool CellReader(const json_t *value, Cell *cell, Error *error);

static bool read_ground(const json_t *value, Cell *cell, Error *error) {
    for (Terrain terrain = TERRAIN_MOUNTAIN; terrain <= TERRAIN_FORTRESS; terrain++) {
        if (span_is(json_span(value), game_json_ground(terrain))) {
            cell->terrain = (uint8_t)terrain;
            return true;
        }
    }
    return error_set(error, "terrain is mountain, pass or fortress");
}

static bool read_arsenal(const json_t *value, Cell *cell, Error *error) {
    Side side;
    if (!request_read_side(value, &side, error))
        return false;
    cell->terrain = (uint8_t)terrain_arsenal(side);
    return true;
}

static bool read_unit(const json_t *value, Cell *cell, Error *error) {
    if (cell->terrain == TERRAIN_MOUNTAIN)
        return error_set(error, "no unit can stand on a mountain");
    Span letter = json_span(value);
    for (Side side = NORTH; side <= SOUTH; side++) {
        for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++) {
            if (letter.length == 1 && letter.start[0] == unit_letter(side, kind)) {
                *cell = (Cell){cell->terrain, true, (uint8_t)side, (uint8_t)kind};
                return true;
            }
        }
    }
    return error_set(error, "no unit has the letter '%s'", quote_span(letter).text);
}

static bool read_cells(json_t *squares, CellReader *read, Setup *setup, Error *error) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (squares, name, value) {
        Square square = NO_SQUARE;
        if (!notation_read_square(span_of(name), &square, error) ||
            !read(value, &setup->cells[square], error))
            return error_prefix(error, "%s: ", quote(name).text);
    }
    return true;
}

static bool read_retreat(const json_t *value, Setup *setup, Error *error) {
    Square *square = &setup->turn.must_retreat;
    if (!json_is_string(value))
        return true;
    return notation_read_square(json_span(value), square, error) &&
           (setup_holds(setup, setup->turn.side, *square) ||
            error_set(error, "only a unit of the side to move can owe a retreat"));
}

bool request_read_setup(const json_t *request, Setup *setup, Error *error) {
    Side side;
    if (!request_read_side(json_object_get(request, "side"), &side, error))
        return false;
    int64_t number = request_number(request, "turn", 1, MAX_TURN_NUMBER);
    *setup = (Setup){.turn = turn_state_begin(side, number)};
    return read_cells(json_object_get(request, "terrain"), read_ground, setup, error) &&
           read_cells(json_object_get(request, "arsenals"), read_arsenal, setup, error) &&
           read_cells(json_object_get(request, "units"), read_unit, setup, error) &&
           read_retreat(json_object_get(request, "retreat"), setup, error);
}
