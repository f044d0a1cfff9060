#include "tools/record/convert.h"

#include "src/base/bits.h"
#include "src/record/document/document.h"
#include "tools/common/console.h"

/* The kinds of item come first, with a turn standing for its note. */
enum { LOST_TAGS = ITEM_VARIATION + 1, LOST_RULES, LOST_RESULT, LOST_BATTLE, LOSSES };

static uint32_t losses_of(const GameRecord *record, RecordFormat format) {
    const Position *last = game_position(record->game);
    bool list = format == RECORD_MOVES;
    uint32_t lost = format != RECORD_DOCUMENT && last->turn.battle &&
                            game_step_count(record->game) &&
                            game_steps(record->game)[game_step_count(record->game) - 1].kind ==
                                ACTION_ENTER_BATTLE
                        ? bit(LOST_BATTLE)
                        : 0;
    if (format == RECORD_PGN)
        return lost;
    for (size_t index = 0; index < record->main.count; index++) {
        const RecordItem *item = &record->main.items[index];
        if (item->kind != ITEM_TURN || !note_is_empty(&item->note))
            lost |= bit(item->kind);
    }
    for (size_t index = 0; index < record->tags.count; index++) {
        Span name = span_of(record->tags.items[index].name);
        bool kept =
            list ? tag_is_binding(name) || span_is(name, "Result") : document_keeps_tag(name);
        if (!kept && tags_known(&record->tags, name.start))
            lost |= bit(LOST_TAGS);
    }
    if (list && rules_of_choice(record->rules) != rules_of_preset(PRESET_STANDARD))
        lost |= bit(LOST_RULES);
    if (list && record->result != game_result_of(last->outcome))
        lost |= bit(LOST_RESULT);
    return lost;
}

bool convert_game(Converter *converter, const GameRecord *record, Text *text, Error *error) {
    if (converter->format == RECORD_DOCUMENT && converter->game_count)
        return error_set(error, "a KFEN document holds one game: choose it with --game N");
    converter->game_count++;
    /* Whoever asks for a position knows that it is no game. */
    if (converter->format != RECORD_POSITION)
        converter->lost |= losses_of(record, converter->format);
    return record_write(text, record, converter->format, error);
}

void convert_finish(const Converter *converter, Text *text) {
    static const char *const names[LOSSES] = {
        [ITEM_TURN] = "scores and times",
        [ITEM_COMMENT] = "comments",
        [ITEM_GLYPH] = "glyphs",
        [ITEM_VARIATION] = "variations",
        [LOST_TAGS] = "some tags",
        [LOST_RULES] = "the rules",
        [LOST_RESULT] = "results that the board does not show",
        [LOST_BATTLE] = "the step into the last battle phase"};
    /* A single game from the start needs no position. */
    static const char START[] = "startpos moves ";
    size_t skipped = strlen(START);
    if (converter->game_count == 1 && !strncmp(text_string(text), START, skipped)) {
        text->length -= skipped;
        memmove(text->bytes, text->bytes + skipped, text->length + 1);
    }
    SCOPED(Text) list = {0};
    FOR_EACH_BIT (loss, converter->lost)
        text_printf(&list, "%s%s", list.length ? ", " : "", names[loss]);
    if (list.length)
        console_notice("left out, since this format does not hold them: %s", text_string(&list));
}
