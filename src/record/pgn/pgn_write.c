#include "src/record/pgn/pgn_write.h"

#include "src/base/utf8.h"
#include "src/notation/notation.h"

#include <inttypes.h>

enum { LINE_WIDTH = 79 };

typedef enum { IN_TAG, IN_COMMENT } Place;

/* The turns of a game, in lines that break only between items. */
typedef struct {
    Text *text;
    Text item;
    size_t column;
} Movetext;

/* PGN has no escape for a line break in a tag or a brace in a comment. A character reference keeps
 * them, and is plain text to any other reader. */
static void write_escaped(Text *text, const char *value, Place place) {
    for (Span rest = span_of(value); rest.length;) {
        const char *start = rest.start;
        int32_t code = utf8_next(&rest);
        if (code == UTF8_INVALID)
            text_append(text, UTF8_REPLACEMENT);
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

static void write_tag(Text *text, const Tags *tags, const Tag *tag) {
    SCOPED(Text) name = {0};
    for (const char *byte = tag->name; *byte; byte++)
        text_append_span(&name, is_name_character(*byte) ? (Span){byte, 1} : span_of("_"));
    /* A free tag must not be read back as one that decides the rules or the position. */
    const char *usual = tag_usual_name(text_span(&name));
    bool misleads = usual && tag_is_binding(span_of(usual)) && !tags_get(tags, usual);
    text_append(text, name.length && !misleads ? "[" : "[_");
    text_append_span(text, text_span(&name));
    text_append(text, " \"");
    write_escaped(text, tag->value, IN_TAG);
    text_append(text, "\"]\n");
}

static void end_item(Movetext *movetext) {
    if (movetext->column) {
        bool fits = movetext->column + 1 + movetext->item.length <= LINE_WIDTH;
        text_append_char(movetext->text, fits ? ' ' : '\n');
        movetext->column = fits ? movetext->column + 1 : 0;
    }
    text_append_span(movetext->text, text_span(&movetext->item));
    movetext->column += movetext->item.length;
    text_clear(&movetext->item);
}

static void write_comment(Text *text, const char *comment) {
    text_append_char(text, '{');
    /* Or it would be read back as a score. */
    Span start = span_of(comment);
    if (note_take(&start, &(TurnNote){0}))
        text_printf(text, "&#%d;", *comment++);
    write_escaped(text, comment, IN_COMMENT);
    text_append_char(text, '}');
}

/* Writes the turn at `index` with its glyphs and its note. Returns the index of the last glyph. */
static size_t write_turn(Text *text, const Variation *line, size_t index, int64_t number) {
    const RecordItem *item = &line->items[index];
    text_printf(text, "%" PRId64 ". %s", number, notation_turn(&item->turn, ',').text);
    while (index + 1 < line->count && line->items[index + 1].kind == ITEM_GLYPH)
        text_printf(text, " $%d", line->items[++index].glyph);
    if (!note_is_empty(&item->note)) {
        text_append(text, " {");
        note_write(text, &item->note);
        text_append_char(text, '}');
    }
    return index;
}

/* Leaves the last item open. It does not recurse, since a caller's stack may be small. */
static void write_lines(Movetext *movetext, const Variation *main_line, int64_t first_number) {
    struct Cursor {
        const Variation *line;
        size_t next;
        int64_t number;
    } open[MAX_RECORD_DEPTH + 1] = {{main_line, 0, first_number}};
    for (struct Cursor *at = open; at > open || at->next < main_line->count;) {
        if (at->next == at->line->count) {
            text_append_char(&movetext->item, ')');
            at--;
            continue;
        }
        if (at->next)
            end_item(movetext);
        const RecordItem *item = &at->line->items[at->next++];
        if (item->kind == ITEM_TURN) {
            at->next = write_turn(&movetext->item, at->line, at->next - 1, at->number++) + 1;
        } else if (item->kind == ITEM_COMMENT) {
            write_comment(&movetext->item, item->comment);
        } else if (item->kind == ITEM_GLYPH) {
            text_printf(&movetext->item, "$%d", item->glyph);
        } else {
            text_append_char(&movetext->item, '(');
            at[1] = (struct Cursor){&item->variation, 0, at->number - 1};
            at++;
        }
    }
}

void pgn_write_record(Text *text, const GameRecord *record) {
    for (size_t index = 0; index < record->tags.count; index++)
        write_tag(text, &record->tags, &record->tags.items[index]);
    text_append_char(text, '\n');
    Movetext movetext = {.text = text};
    write_lines(&movetext, &record->main, record_first_position(record)->turn.number);
    if (record->main.count)
        end_item(&movetext);
    text_append(&movetext.item, game_result_name(record->result));
    end_item(&movetext);
    text_destroy(&movetext.item);
    text_append(text, "\n\n");
}
