#include "tools/compare/main_lines.h"

#include "src/record/pgn/pgn_lexer.h"

typedef struct {
    Records *records;
    RuleChoice rules;
    Record *game; /* NULL between games */
    size_t variations;
} Reader;

static bool read_token(Reader *reader, PgnLexer *lexer, Error *error) {
    PgnTokenKind kind = lexer->kind;
    if (kind == PGN_TOKEN_FAULT)
        return error_set(error, "%s", text_string(&lexer->text));
    if (kind == PGN_TOKEN_CLOSE && !reader->variations--)
        return error_set(error, "a variation ends that never began");
    reader->variations += kind == PGN_TOKEN_OPEN;
    bool tag = kind == PGN_TOKEN_TAG;
    if (reader->variations)
        return !tag || error_set(error, "a variation is not closed");
    if (kind == PGN_TOKEN_RESULT || (tag && reader->game && reader->game->moves.length)) {
        reader->game = NULL;
        lexer->size = 0;
    }
    if (!tag && kind != PGN_TOKEN_WORD && kind != PGN_TOKEN_ACTION)
        return true;
    if (!reader->game && !(reader->game = records_add(reader->records, lexer->line, error)))
        return false;
    if (!tag)
        return record_add_actions(reader->game, lexer->typed.text, error);
    return !span_is(text_span(&lexer->name), "FEN") ||
           record_set_kfen(reader->game, text_span(&lexer->text), reader->rules, error);
}

bool main_lines_read(Records *records, Span pgn, RuleChoice rules, Error *error) {
    Reader reader = {.records = records, .rules = rules};
    LineReader stream = line_reader_of(pgn);
    PgnLexer lexer = {.stream = &stream};
    bool sound = true;
    for (pgn_lexer_advance(&lexer); sound && lexer.kind != PGN_TOKEN_END; pgn_lexer_advance(&lexer))
        sound = read_token(&reader, &lexer, error) || error_prefix(error, "line %zu: ", lexer.line);
    if (stream.failed)
        sound = error_set(error, "%s", stream.error.message);
    pgn_lexer_destroy(&lexer);
    line_reader_destroy(&stream);
    return sound && (!reader.variations || error_set(error, "a variation is not closed"));
}
