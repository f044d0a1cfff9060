#include "src/record/record.h"

#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/rule_text.h"

#include <inttypes.h>

#define FORMAT_VERSION "1"
#define VARIANT "A Game of War"

static void item_destroy(RecordItem *item) {
    if (item->kind == ITEM_COMMENT)
        free(item->comment);
    else if (item->kind == ITEM_VARIATION)
        variation_destroy(&item->variation);
}

void variation_destroy(Variation *line) {
    for (size_t index = 0; index < line->count; index++)
        item_destroy(&line->items[index]);
    free(line->items);
    *line = (Variation){0};
}

void variation_append(Variation *line, RecordItem item) {
    line->items = array_reserve(line->items, &line->capacity, line->count + 1, sizeof item);
    line->items[line->count++] = item;
}

void variation_append_comment(Variation *line, Span comment) {
    variation_append(line, (RecordItem){ITEM_COMMENT, .comment = span_copy(comment)});
}

RecordItem *variation_next_turn(const Variation *line, const RecordItem *turn) {
    for (size_t index = turn ? (size_t)(turn - line->items) + 1 : 0; index < line->count; index++)
        if (line->items[index].kind == ITEM_TURN)
            return &line->items[index];
    return NULL;
}

ItemRange variation_after_turn(const Variation *line, const RecordItem *turn) {
    if (!line->count)
        return (ItemRange){0};
    const RecordItem *next = variation_next_turn(line, turn);
    return (ItemRange){turn ? turn + 1 : line->items, next ? next : line->items + line->count};
}

static void append_copy(Variation *line, RecordItem item) {
    if (item.kind == ITEM_COMMENT) {
        item.comment = span_copy(span_of(item.comment));
    } else if (item.kind == ITEM_VARIATION) {
        Variation source = item.variation;
        item.variation = (Variation){0};
        for (size_t index = 0; index < source.count; index++)
            append_copy(&item.variation, source.items[index]);
    }
    variation_append(line, item);
}

size_t variation_count(const Variation *line, RecordItemKind kind) {
    size_t count = 0;
    for (size_t index = 0; index < line->count; index++)
        count += line->items[index].kind == kind;
    return count;
}

size_t variation_count_all(const Variation *line, RecordItemKind kind) {
    size_t count = variation_count(line, kind);
    for (size_t index = 0; index < line->count; index++)
        if (line->items[index].kind == ITEM_VARIATION)
            count += variation_count_all(&line->items[index].variation, kind);
    return count;
}

const char *glyph_suffix(int glyph) {
    static const char *const suffixes[] = {NULL, "!", "?", "!!", "??", "!?", "?!"};
    return glyph <= GLYPH_DUBIOUS ? suffixes[glyph] : NULL;
}

void record_destroy(GameRecord *record) {
    tags_destroy(&record->tags);
    variation_destroy(&record->main);
    game_destroy(record->game);
    *record = (GameRecord){0};
}

/* Adds the standard tags that are missing, each in its usual place. */
static void complete_tags(GameRecord *record) {
    Tags *tags = &record->tags;
    HouseRules house = rule_text_house_rules(record->rules);
    Kfen kfen = record->game ? kfen_of(record_first_position(record)) : (Kfen){""};
    const char *preset = rules_preset_name(record->rules.preset);
    const char *const standard[][2] = {{"Event", "?"},
                                       {"Site", "?"},
                                       {"Date", "????.??.??"},
                                       {"Round", "?"},
                                       {"White", "?"},
                                       {"Black", "?"},
                                       {"Result", game_result_name(record->result)},
                                       {"Variant", VARIANT},
                                       {"FormatVersion", FORMAT_VERSION},
                                       {"Rules", preset},
                                       {"HouseRules", house.text},
                                       {"SetUp", "1"},
                                       {"FEN", kfen.text}};
    for (size_t row = 0, place = 0; row < sizeof standard / sizeof *standard; row++) {
        size_t index = tags_find(tags, standard[row][0]);
        if (index < tags->count)
            place = index + 1;
        else if (*standard[row][1])
            tags_insert(tags, place++, span_of(standard[row][0]), span_of(standard[row][1]));
    }
    tags_set(tags, "Rules", preset);
    if (record->game)
        tags_set(tags, "FEN", kfen.text);
}

static bool list_turns(GameRecord *record, Error *error) {
    Position now = *record_first_position(record);
    Variation *line = &record->main;
    int64_t listed = 0;
    for (size_t index = 0; index < game_step_count(record->game); index++) {
        Action step = game_steps(record->game)[index];
        if (step.kind <= ACTION_PASS && listed != now.turn.number) {
            if (line->count == MAX_RECORD_ITEMS)
                return error_set(error, "the game has more than %d turns", MAX_RECORD_ITEMS);
            variation_append(line, (RecordItem){.kind = ITEM_TURN});
            listed = now.turn.number;
        }
        if (step.kind <= ACTION_PASS) {
            Turn *turn = &line->items[line->count - 1].turn;
            turn->actions[turn->count++] = step;
        }
        position_play(&now, step);
    }
    return true;
}

bool record_adopt_game(GameRecord *record, Game *game, RuleChoice rules, Error *error) {
    record->game = game;
    record->rules = rules;
    game_set_turn_limit(game, record->turn_limit);
    record->result = game_result_of(game_outcome(game));
    size_t steps = game_step_count(game);
    if (steps && game_steps(game)[steps - 1].kind > ACTION_ENTER_BATTLE)
        game_undo(game, 1);
    complete_tags(record);
    return list_turns(record, error);
}

void record_restart(GameRecord *record, const Setup *first, RuleChoice rules) {
    record_destroy(record);
    record_adopt_game(record, game_create(first, rules_of_choice(rules)), rules, &(Error){0});
}

/* Gives a line of bare turns what `source` says of them, up to where the two part. */
static void carry_over(Variation *line, const Variation *source) {
    Variation merged = {0};
    size_t next = 0;
    for (size_t index = 0; index < source->count; index++) {
        RecordItem item = source->items[index];
        if (item.kind == ITEM_TURN) {
            if (next == line->count || !record_turn_begins(&item.turn, &line->items[next].turn))
                break;
            item.turn = line->items[next++].turn;
        }
        append_copy(&merged, item);
    }
    while (next < line->count)
        variation_append(&merged, line->items[next++]);
    variation_destroy(line);
    *line = merged;
}

static void follow_source(GameRecord *record, const GameRecord *source, GameResult result) {
    tags_merge(&record->tags, &source->tags);
    carry_over(&record->main, &source->main);
    /* How that game ended says nothing of one that went another way. */
    if (result != source->result && tags_known(&source->tags, "Termination"))
        tags_set(&record->tags, "Termination",
                 result == RESULT_UNFINISHED ? "unterminated" : "normal");
}

bool record_of_game(GameRecord *record, const Game *game, RuleChoice rules,
                    const GameRecord *source, Error *error) {
    if (!record_adopt_game(record, game_copy(game), rules, error))
        return false;
    Outcome outcome = game_outcome(game);
    if (source)
        follow_source(record, source, game_result_of(outcome));
    int64_t limit = game_turn_limit(game);
    int64_t played = game_position(game)->turn.number - 1;
    if (outcome.condition == END_TURN_LIMIT)
        limit = played;
    else if (!source || source->turn_limit != limit || limit < played)
        limit = 0;
    record_set_turn_limit(record, limit);
    return record_set_result(record, game_result_of(outcome), error);
}

static bool read_binding_tags(GameRecord *record, RuleChoice fallback, Error *error) {
    static Pattern ours = {.source = "(?i)game.?of.?war|krieg|guerre|standard|from.?position"};
    const Tags *tags = &record->tags;
    const char *version = tags_known(tags, "FormatVersion");
    const char *variant = tags_known(tags, "Variant");
    const char *limit = tags_known(tags, "TurnLimit");
    const char *preset = tags_known(tags, "Rules");
    const char *house = tags_get(tags, "HouseRules");
    const char *setup = tags_known(tags, "SetUp");
    if (setup && !tags_get(tags, "FEN") && strcmp(setup, "0") != 0 && strcmp(setup, "1") != 0)
        return error_set(error, "the SetUp tag is %s, not 0 or 1; a position goes in the FEN tag",
                         quote(setup).text);
    if (version && strcmp(version, FORMAT_VERSION) != 0)
        return error_set(error, "FormatVersion %s needs a newer program", quote(version).text);
    if (variant && !pattern_match(&ours, span_of(variant), NULL))
        return error_set(error, "the Variant tag is %s, not " VARIANT, quote(variant).text);
    if (limit && !number_parse(span_trim(span_of(limit)), 0, INT64_MAX, &record->turn_limit))
        return error_set(error, "the TurnLimit tag is not a turn's number: %s", quote(limit).text);
    record->rules = preset ? (RuleChoice){0} : fallback;
    if (preset && !rule_text_read_preset(span_of(preset), &record->rules, error))
        return error_prefix(error, "the Rules tag: ");
    return !house || rule_text_read_house_rules(span_of(house), &record->rules, error) ||
           error_prefix(error, "the HouseRules tag: ");
}

bool record_init_from_tags(GameRecord *record, RuleChoice rules, bool unchecked, Error *error) {
    if (!read_binding_tags(record, rules, error))
        return false;
    if (unchecked) {
        complete_tags(record);
        return true;
    }
    const char *kfen = tags_get(&record->tags, "FEN");
    if (!kfen || span_is(span_trim(span_of(kfen)), "startpos"))
        return record_adopt_game(record, deployment_start_game(record->rules), record->rules,
                                 error);
    Game *game = kfen_read(span_of(kfen), rules_of_choice(record->rules), error);
    return game && record_adopt_game(record, game, record->rules, error);
}

Game *record_take_game(GameRecord *record, int64_t turn_limit) {
    static const ActionKind causes[] = {[RESULT_NORTH_WINS] = ACTION_SOUTH_SURRENDERS,
                                        [RESULT_SOUTH_WINS] = ACTION_NORTH_SURRENDERS,
                                        [RESULT_DRAW] = ACTION_AGREE_DRAW};
    Game *game = record->game;
    if (record->result == RESULT_DRAW && game_outcome(game).condition == END_TURN_LIMIT)
        turn_limit = record->turn_limit;
    game_set_turn_limit(game, record->result == RESULT_DRAW ? turn_limit : 0);
    Action step = action_plain(causes[record->result]);
    if (record->result != RESULT_UNFINISHED && !outcome_is_over(game_outcome(game)))
        game_play(game, &step, 1, &(Refusal){0});
    game_set_turn_limit(game, turn_limit);
    record->game = NULL;
    return game;
}

bool record_set_result(GameRecord *record, GameResult result, Error *error) {
    Outcome shown = record->game ? game_position(record->game)->outcome : (Outcome){0};
    if (outcome_is_over(shown) && result != RESULT_UNFINISHED && result != game_result_of(shown))
        return error_set(error, "the result is given as %s, but the game ends %s by %s",
                         game_result_name(result), game_result_name(game_result_of(shown)),
                         outcome_condition_name(shown.condition));
    record->result = result;
    tags_set(&record->tags, "Result", game_result_name(result));
    return true;
}

void record_set_turn_limit(GameRecord *record, int64_t last_turn) {
    record->turn_limit = last_turn;
    if (record->game)
        game_set_turn_limit(record->game, last_turn);
    if (last_turn || tags_get(&record->tags, "TurnLimit"))
        tags_printf(&record->tags, "TurnLimit", "%" PRId64, last_turn);
}

bool record_truncate(GameRecord *record, int64_t last_turn, Error *error) {
    Variation *line = &record->main;
    Position now = *record_first_position(record);
    int64_t first = now.turn.number;
    int64_t last = first - 1 + (int64_t)variation_count(line, ITEM_TURN);
    if (last_turn && (last_turn < first - 1 || last_turn > last))
        return last < first
                   ? error_set(error, "the game has no turns")
                   : error_set(error, "the game has turns %" PRId64 " to %" PRId64, first, last);
    RecordItem *cut = variation_next_turn(line, NULL);
    for (int64_t number = now.turn.number; number <= last_turn; number++)
        cut = variation_next_turn(line, cut);
    if (!cut)
        return true;
    while (&line->items[line->count] > cut)
        item_destroy(&line->items[--line->count]);
    size_t kept = 0;
    while (now.turn.number <= last_turn)
        position_play(&now, game_steps(record->game)[kept++]);
    game_undo(record->game, game_step_count(record->game) - kept);
    if (tags_get(&record->tags, "Termination"))
        tags_set(&record->tags, "Termination", "unterminated");
    return record_set_result(record, RESULT_UNFINISHED, error);
}

GameResult record_result_at(const GameRecord *record, const Position *position) {
    if (!outcome_is_over(position->outcome) && record->turn_limit &&
        position->turn.number > record->turn_limit)
        return RESULT_DRAW;
    return game_result_of(position->outcome);
}

bool record_turn_begins(const Turn *turn, const Turn *whole) {
    bool same = turn->count <= whole->count;
    for (int index = 0; same && index < turn->count; index++)
        same = action_equal(turn->actions[index], whole->actions[index]);
    return same;
}

bool record_same_turn(const Turn *a, const Turn *b) {
    return a->count == b->count && record_turn_begins(a, b);
}

void record_play_turn(Position *position, const Turn *turn) {
    for (int index = 0; index < turn->count; index++)
        position_play(position, turn->actions[index]);
}
