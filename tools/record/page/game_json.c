#include "tools/record/page/game_json.h"

#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/verdict.h"

static json_t *square_json(Square square) {
    return square == NO_SQUARE ? json_null() : json_string(notation_square(square).text);
}

static json_t *squares_json(Bitboard squares) {
    json_t *list = json_array();
    FOR_EACH_SQUARE (square, &squares)
        json_add(list, square_json(square));
    return list;
}

static void set_unit(json_t *units, const UnitInfo *unit) {
    char letter = unit_letter(unit->side, unit->kind);
    json_put(units, notation_square(unit->square).text, json_stringn(&letter, 1));
}

json_t *game_json_actions(const Action *actions, int count) {
    json_t *list = json_array();
    for (int index = 0; index < count; index++)
        json_add(list, json_string(notation_action(actions[index]).text));
    return list;
}

json_t *game_json_score(ScoreKind kind, int score) {
    if (kind == SCORE_NONE)
        return json_null();
    return json_pack("{si}", kind == SCORE_MATE ? "mate" : "cp", score);
}

static json_t *tags_json(const Tags *tags) {
    json_t *list = json_array();
    for (size_t index = 0; index < tags->count; index++)
        json_add(list, json_pack("[ss]", tags->items[index].name, tags->items[index].value));
    return list;
}

const char *game_json_ground(Terrain terrain) {
    static const char *const names[TERRAIN_SOUTH_ARSENAL + 1] = {
        [TERRAIN_MOUNTAIN] = "mountain", [TERRAIN_PASS] = "pass", [TERRAIN_FORTRESS] = "fortress"};
    return names[terrain];
}

json_t *game_json_terrain(const Position *position) {
    json_t *terrain = json_object();
    for (int square = 0; square < SQUARES; square++) {
        const char *name = game_json_ground(position_terrain(position, (Square)square));
        if (name)
            json_put(terrain, notation_square((Square)square).text, json_string(name));
    }
    return terrain;
}

json_t *game_json_effect(const Position *before, Action action) {
    ActionEffect effect = position_effect(before, action);
    json_t *removed = json_object();
    UnitInfo unit;
    if (effect.removed != NO_SQUARE && position_unit_at(before, effect.removed, &unit))
        set_unit(removed, &unit);
    return json_pack("{ss so so so}", "outcome", effect_name(effect.kind), "removed", removed,
                     "cut", squares_json(effect.went_offline), "joined",
                     squares_json(effect.came_online));
}

static json_t *lines_json(const Position *position, Side side) {
    Ray rays[MAX_RAYS];
    int count = position_rays(position, side, rays);
    Text text = {0};
    for (int index = 0; index < count; index++) {
        text_append(&text, index ? " " : "");
        text_append(&text, notation_action(action_move(rays[index].from, rays[index].to)).text);
    }
    return json_take_text(&text);
}

static json_t *arsenals_json(const Position *position) {
    json_t *arsenals = json_object();
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int index = 0; index < position->armies[side].arsenal_count; index++)
            json_put(arsenals,
                     notation_square(position_arsenal(position, side, index)->square).text,
                     json_string(game_json_side(side)));
    return arsenals;
}

static json_t *ending_json(const GameRecord *record, const Position *position) {
    if (record_result_at(record, position) == RESULT_UNFINISHED)
        return json_null();
    Outcome outcome = position->outcome;
    EndCondition reason = outcome_is_over(outcome) ? outcome.condition : END_TURN_LIMIT;
    return json_pack("{ss? ss}", "winner",
                     outcome_is_win(outcome) ? game_json_side(outcome.winner) : NULL, "reason",
                     outcome_condition_name(reason));
}

json_t *game_json_frame(const GameRecord *record, const Position *position, bool with_kfen) {
    UnitInfo list[SIDES * MAX_UNITS];
    int count = position_units(position, list);
    json_t *units = json_object();
    json_t *moved = json_array();
    for (int index = 0; index < count; index++) {
        set_unit(units, &list[index]);
        if (list[index].moved)
            json_add(moved, square_json(list[index].square));
    }
    const TurnState *turn = &position->turn;
    return json_pack("{ss sI ss si so so so so so s{soso} so sn}", "kfen",
                     with_kfen ? kfen_of(position).text : "", "turn", (json_int_t)turn->number,
                     "side", game_json_side(turn->side), "movesLeft",
                     turn->battle ? 0 : MOVES_PER_TURN - turn->move_count, "moved", moved,
                     "retreat", square_json(turn->must_retreat), "units", units, "arsenals",
                     arsenals_json(position), "offline", squares_json(position_offline(position)),
                     "lines", "north", lines_json(position, NORTH), "south",
                     lines_json(position, SOUTH), "ending", ending_json(record, position),
                     "effect");
}

typedef struct {
    const GameRecord *record;
    bool with_kfen;
} Context;

static json_t *line_json(Context context, const Variation *line, const Position *start);

/* Whether a variation has a turn, on which the comments around it can hang. */
static bool is_branch(const RecordItem *item) {
    return item->kind == ITEM_VARIATION && variation_next_turn(&item->variation, NULL);
}

/* The comments from an index up to the next turn or variation, without a review's reason. */
static void gather_comments(Text *text, const Variation *line, size_t first,
                            const Verdict *verdict) {
    for (size_t index = first; index < line->count; index++) {
        const RecordItem *item = &line->items[index];
        if (item->kind == ITEM_TURN || is_branch(item))
            return;
        if (item->kind == ITEM_COMMENT && item != verdict->reason)
            text_printf(text, "%s%s", text->length ? COMMENT_SEPARATOR : "", item->comment);
        else if (item->kind == ITEM_VARIATION)
            gather_comments(text, &item->variation, 0, verdict);
    }
}

/* Sets the key to those comments, if there are any. */
static void set_comments(json_t *object, const char *key, const Variation *line, size_t first,
                         const Verdict *verdict) {
    SCOPED(Text) text = {0};
    gather_comments(&text, line, first, verdict);
    if (text.length)
        json_put(object, key, json_take_text(&text));
}

static json_t *verdict_json(const Verdict *verdict) {
    const char *words = verdict_words(verdict);
    const Turn *better = verdict->better ? &verdict->better->variation.items->turn : &(Turn){0};
    return json_pack("{ss si so sb}", "reason", words, "glyph",
                     verdict->glyph ? verdict->glyph->glyph : 0, "better",
                     game_json_actions(better->actions, better->count), "coded",
                     words != verdict->reason->comment);
}

static void set_note(json_t *turn, const TurnNote *note) {
    if (note->score_kind != SCORE_NONE) {
        json_put(turn, "score", game_json_score(note->score_kind, note->score));
        json_put(turn, "depth", json_integer(note->depth));
    }
    if (note->timed && note->milliseconds >= 0)
        json_put(turn, "time", json_integer(note->milliseconds));
}

static void append_to(json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key))
        json_put(object, key, json_array());
    json_add(json_object_get(object, key), value);
}

/* The variation at an index of the line. Its first turn has the comments before and after it. */
static json_t *branch_json(Context context, const Variation *line, size_t index,
                           const Position *start, const Verdict *verdict) {
    const Variation *branch = &line->items[index].variation;
    json_t *turns = line_json(context, branch, start);
    set_comments(json_array_get(turns, 0), "preface", branch, 0, verdict);
    set_comments(json_array_get(turns, 0), "afterword", line, index + 1, verdict);
    return turns;
}

/* Plays the turn at an index of the line, and describes it with all that follows it. */
static json_t *turn_json(Context context, const Variation *line, size_t index, Position *position) {
    const Position before = *position;
    const Turn *played = &line->items[index].turn;
    for (int step = 0; step < played->count - 1; step++)
        position_play(position, played->actions[step]);
    json_t *effect = game_json_effect(position, played->actions[played->count - 1]);
    position_play(position, played->actions[played->count - 1]);
    json_t *frame = game_json_frame(context.record, position, context.with_kfen);
    json_put(frame, "effect", effect);
    json_t *turn = json_pack("{so so}", "actions",
                             game_json_actions(played->actions, played->count), "frame", frame);
    set_note(turn, &line->items[index].note);
    Verdict verdict = verdict_find(line, &line->items[index]);
    set_comments(turn, "comment", line, index + 1, &verdict);
    if (verdict.reason)
        json_put(turn, "review", verdict_json(&verdict));
    while (++index < line->count && line->items[index].kind != ITEM_TURN) {
        const RecordItem *item = &line->items[index];
        if (item->kind == ITEM_GLYPH)
            append_to(turn, "glyphs", json_integer(item->glyph));
        else if (is_branch(item))
            append_to(turn, "variations", branch_json(context, line, index, &before, &verdict));
    }
    return turn;
}

static json_t *line_json(Context context, const Variation *line, const Position *start) {
    Position position = *start;
    json_t *turns = json_array();
    for (size_t index = 0; index < line->count; index++)
        if (line->items[index].kind == ITEM_TURN)
            json_add(turns, turn_json(context, line, index, &position));
    return turns;
}

json_t *game_json_record(const GameRecord *record, bool with_kfen) {
    const Position *first = record_first_position(record);
    json_t *game = json_pack("{so ss so so so}", "tags", tags_json(&record->tags), "result",
                             game_result_name(record->result), "terrain", game_json_terrain(first),
                             "start", game_json_frame(record, first, with_kfen), "turns",
                             line_json((Context){record, with_kfen}, &record->main, first));
    set_comments(game, "comment", &record->main, 0, &(Verdict){0});
    return game;
}

extern const Span embedded_replay_html;

bool html_add_game(HtmlPage *page, Text *text, const GameRecord *record, Error *error) {
    size_t turns = variation_count_all(&record->main, ITEM_TURN);
    if (page->positions + turns > MAX_PAGE_TURNS)
        return error_set(error, "a page holds at most %d turns", MAX_PAGE_TURNS);
    SCOPED(Text) json = {0};
    json_write(&json, game_json_record(record, false), JSON_COMPACT);
    if (!page->positions)
        text_append_span(text, embedded_replay_html);
    page->positions += turns + 1;
    text_append(text, "<script class=\"game\" type=\"application/json\">");
    /* Only a `<` could end the element, and in JSON it stands only in strings. */
    for (const char *byte = json.bytes; *byte; byte++) {
        if (*byte == '<')
            text_append(text, "\\u003c");
        else
            text_append_char(text, *byte);
    }
    text_append(text, "</script>\n");
    return true;
}
