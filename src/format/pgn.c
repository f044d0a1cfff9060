#include "src/format/pgn.h"

#include "src/base/utf8.h"
#include "src/format/kfen.h"
#include "src/format/notation.h"
#include "src/format/rule_text.h"

#include <inttypes.h>

enum { FORMAT_VERSION = 1, LINE_WIDTH = 79 };

typedef enum { IN_TAG, IN_COMMENT } Place;

/* The turns of a game, in lines that break only between items. */
typedef struct {
    Text *text;
    Text item;
    size_t column;
} Movetext;

static const char *result_token(PgnResult result) {
    static const char *const tokens[] = {[PGN_UNFINISHED] = "*",
                                         [PGN_NORTH_WINS] = "1-0",
                                         [PGN_SOUTH_WINS] = "0-1",
                                         [PGN_DRAW] = "1/2-1/2"};
    return tokens[result];
}

/* PGN has no escape for a line break in a tag or a brace in a comment. A character reference keeps
 * them, and is plain text to any other reader. */
static void write_escaped(Text *text, const char *value, Place place) {
    for (Span rest = span_of(value); rest.length;) {
        const char *start = rest.start;
        int32_t code = utf8_next(&rest);
        if (code == UTF8_INVALID)
            text_append(text, "\xef\xbf\xbd");
        else if (utf8_is_control(code) || (code == '&' && start[1] == '#') ||
                 (place == IN_COMMENT && (code == '{' || code == '}')))
            text_printf(text, "&#%" PRId32 ";", code);
        else if (place == IN_TAG && (code == '"' || code == '\\'))
            text_printf(text, "\\%c", *start);
        else
            text_append_span(text, (Span){start, (size_t)(rest.start - start)});
    }
}

static bool is_name_character(char byte) {
    return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z') ||
           (byte >= '0' && byte <= '9');
}

static void write_tag(Text *text, const char *name, const char *value) {
    text_append(text, name && *name ? "[" : "[_");
    for (; name && *name; name++)
        text_append_span(text, is_name_character(*name) ? (Span){name, 1} : span_of("_"));
    text_append(text, " \"");
    write_escaped(text, value ? value : "?", IN_TAG);
    text_append(text, "\"]\n");
}

/* Empties the value. */
static void write_built_tag(Text *text, const char *name, Text *value) {
    write_tag(text, name, text_string(value));
    text->failed |= value->failed;
    text_destroy(value);
}

static void write_tags(Text *text, const PgnGame *game) {
    write_tag(text, "Event", game->event);
    write_tag(text, "Site", game->site);
    write_tag(text, "Date", game->date ? game->date : "????.??.??");
    write_tag(text, "Round", game->round);
    write_tag(text, "White", game->north);
    write_tag(text, "Black", game->south);
    write_tag(text, "Result", result_token(game->result));
    write_tag(text, "Variant", "A Game of War");
    text_printf(text, "[FormatVersion \"%d\"]\n", FORMAT_VERSION);
    write_tag(text, "Rules", rules_preset_name(game->rules.preset));
    Text value = {0};
    if (game->rules.forced_on || game->rules.forced_off) {
        rule_text_write_house_rules(&value, game->rules);
        write_built_tag(text, "HouseRules", &value);
    }
    write_tag(text, "SetUp", "1");
    kfen_write(&value, game_first_position(game->game));
    write_built_tag(text, "FEN", &value);
    for (size_t index = 0; index < game->tag_count; index++)
        write_tag(text, game->tags[index].name, game->tags[index].value);
}

static void end_item(Movetext *movetext) {
    if (movetext->column) {
        bool fits = movetext->column + 1 + movetext->item.length <= LINE_WIDTH;
        text_append_char(movetext->text, fits ? ' ' : '\n');
        movetext->column = fits ? movetext->column + 1 : 0;
    }
    text_append_span(movetext->text, text_span(&movetext->item));
    movetext->text->failed |= movetext->item.failed;
    movetext->column += movetext->item.length;
    text_clear(&movetext->item);
}

static void write_score(Text *text, const PgnNote *note) {
    int64_t size = llabs(note->score);
    char sign = note->score < 0 ? '-' : '+';
    if (note->score_kind == PGN_MATE)
        text_printf(text, "%cM%" PRId64, sign, size);
    else
        text_printf(text, "%c%" PRId64 ".%02" PRId64, sign, size / 100, size % 100);
    if (note->depth > 0)
        text_printf(text, "/%d", note->depth);
}

static void write_note(Text *text, const PgnNote *note) {
    bool scored = note->score_kind != PGN_NO_SCORE;
    bool timed = note->timed && note->milliseconds >= 0;
    if (!scored && !timed)
        return;
    text_append(text, " {");
    if (scored)
        write_score(text, note);
    if (timed)
        text_printf(text, "%s%" PRId64 ".%03" PRId64 "s", scored ? " " : "",
                    note->milliseconds / 1000, note->milliseconds % 1000);
    text_append_char(text, '}');
}

/* Plays and writes the steps of one turn, from `step` on, and returns the first that is left. The
 * steps that are not actions are left out: what follows them, or the result, implies them. */
static size_t write_turn(Text *text, Position *position, const Game *game, size_t step) {
    const GameKernel *kernel = game_kernel(simd_best());
    TurnState turn = position->turn;
    for (; step < game_step_count(game) && position->turn.side == turn.side; step++) {
        Action action = game_steps(game)[step];
        kernel->play(position, action);
        if (action.kind > ACTION_PASS)
            continue;
        if (text->length)
            text_append_char(text, ',');
        else
            text_printf(text, "%" PRId64 ". ", turn.number);
        text_append(text, notation_action(action).text);
    }
    return step;
}

static void write_movetext(Text *text, const PgnGame *game) {
    Movetext movetext = {.text = text};
    Position position = *game_first_position(game->game);
    for (size_t step = 0, turn = 0; step < game_step_count(game->game); turn++) {
        step = write_turn(&movetext.item, &position, game->game, step);
        if (!movetext.item.length)
            continue;
        if (turn < game->note_count)
            write_note(&movetext.item, &game->notes[turn]);
        end_item(&movetext);
    }
    if (game->last_comment && *game->last_comment) {
        text_append_char(&movetext.item, '{');
        write_escaped(&movetext.item, game->last_comment, IN_COMMENT);
        text_append_char(&movetext.item, '}');
        end_item(&movetext);
    }
    text_append(&movetext.item, result_token(game->result));
    end_item(&movetext);
    text_destroy(&movetext.item);
}

void pgn_write(Text *text, const PgnGame *game) {
    write_tags(text, game);
    text_append_char(text, '\n');
    write_movetext(text, game);
    text_append(text, "\n\n");
}
