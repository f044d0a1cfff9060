#include "protocol/session.h"

#include "protocol/args.h"
#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/platform/file.h"
#include "src/record/document/document.h"
#include "src/record/io/reader.h"

enum { MAX_SEARCH_MOVES = 1024 };

bool session_init(Session *session, Writer *writer, Poller *poller, RuleChoice rules,
                  Error *error) {
    *session = (Session){.writer = writer,
                         .options = options_default(rules),
                         .search = {.writer = writer, .poller = poller},
                         .task = {.writer = writer, .poller = poller}};
    session->game = deployment_start_game(rules);
    session->searcher = searcher_create((size_t)session->options.numbers[OPTION_HASH]);
    return session->searcher || error_set(error, "Not enough memory for Hash");
}

void session_destroy(Session *session) {
    job_destroy(&session->search);
    job_destroy(&session->task);
    searcher_destroy(session->searcher);
    net_destroy(session->loaded_net);
    free(session->search_moves);
    game_destroy(session->game);
    record_destroy(&session->source);
    seen_files_destroy(&session->seen);
    text_destroy(&session->memo.origin);
    text_destroy(&session->memo.moves);
}

/* Takes over the game and its source. What `meta` has set outlasts a game that brings no tags. */
static void replace_game(Session *session, Game *game, GameRecord source) {
    game_destroy(session_edit_game(session));
    session->game = game;
    game_set_path(game, options_path(&session->options));
    bool brings_tags = source.tags.count;
    if (!brings_tags && !session->tags_loaded) {
        source.tags = session->source.tags;
        session->source.tags = (Tags){0};
    }
    record_destroy(&session->source);
    session->source = source;
    session->tags_loaded = brings_tags;
}

void session_restart(Session *session, RuleChoice rules) {
    Game *game = deployment_start_game(rules);
    game_set_turn_limit(game, session->options.numbers[OPTION_TURN_LIMIT]);
    replace_game(session, game, (GameRecord){0});
}

Game *session_edit_game(Session *session) {
    session->memo.current = false;
    return session->game;
}

bool session_load_net(Session *session, const char *path, Error *error) {
    Net *net = *path ? net_load(path, error) : NULL;
    if (*path && !net)
        return false;
    net_destroy(session->loaded_net);
    session->loaded_net = net;
    searcher_set_net(session->searcher, session_net(session));
    return true;
}

static bool read_search_move(const Session *session, Span token, Turn *turn, Error *error) {
    Position position = *session_position(session);
    Side mover = position.turn.side;
    if (!notation_read_turn(token, turn, error))
        return false;
    for (int index = 0; index < turn->count; index++) {
        const char *reason = session_game_is_over(session) ? "the game is over"
                             : position.turn.side != mover
                                 ? "the turn has ended"
                                 : position_try(&position, turn->actions[index]);
        if (reason)
            return notation_explain_refusal(token, (Refusal){(size_t)index, reason}, error);
    }
    return true;
}

bool session_read_search_moves(Session *session, Span tokens, SearchLimits *limits, Error *error) {
    if (!session->search_moves)
        session->search_moves = heap_zeroed(MAX_SEARCH_MOVES, sizeof(Turn));
    limits->search_moves = session->search_moves;
    for (Span token; args_next(&tokens, &token); limits->search_move_count++) {
        if (limits->search_move_count == MAX_SEARCH_MOVES)
            return args_refuse(error, token, "searchmoves takes at most 1024 tokens");
        if (!read_search_move(session, token, &session->search_moves[limits->search_move_count],
                              error))
            return false;
    }
    return true;
}

/* What decides the game before the moves. A file may have changed, so it is its contents. */
static bool read_origin(const char *source, Text *origin) {
    Error ignored;
    if (*source && !record_source_is_position(source))
        return file_read_text(source, DOCUMENT_SIZE_LIMIT, origin, &ignored) && origin->length;
    text_append(origin, source);
    return true;
}

static bool is_separator(char byte) {
    return byte == ' ' || byte == '\t' || byte == ',';
}

/* False, with nothing changed, also if a new action is refused: playing the whole list again then
 * gives the error its right number. */
static bool extend_game(Session *session, const Text *origin, Span moves) {
    PositionMemo *memo = &session->memo;
    if (!memo->current || origin->length != memo->origin.length ||
        !span_starts_with(text_span(origin), text_span(&memo->origin)) ||
        !span_starts_with(moves, text_span(&memo->moves)))
        return false;
    Span added = span_after(moves, memo->moves.length);
    bool splits_a_token = memo->moves.length && added.length && !is_separator(added.start[0]);
    Error ignored;
    if (splits_a_token || !notation_play(session->game, added, &ignored))
        return false;
    text_append_span(&memo->moves, added);
    return true;
}

static void print_notice(void *context, const char *message) {
    const Session *session = context;
    if (session->debug)
        writer_line(session->writer, "debug: %s", message);
}

/* The game before the moves. `record` keeps only the tags that describe it. NULL on failure. */
static Game *load_origin(Session *session, const char *source, GameRecord *record, Error *error) {
    ReadOptions options = {.rules = session->options.rules,
                           .fixed_rules = true,
                           .notice = print_notice,
                           .context = session};
    if (*source ? !record_load(source, options, record, error)
                : !record_init_from_tags(record, options.rules, false, error))
        return NULL;
    Tags all = record->tags;
    record->tags = (Tags){0};
    tags_merge(&record->tags, &all);
    tags_destroy(&all);
    int64_t limit = session->options.numbers[OPTION_TURN_LIMIT];
    return record_take_game(record, limit ? limit : record->turn_limit);
}

static bool build_game(Session *session, const char *source, Span moves, Error *error) {
    GameRecord record = {0};
    Game *game = load_origin(session, source, &record, error);
    if (!game || !notation_play(game, moves, error)) {
        game_destroy(game);
        record_destroy(&record);
        return false;
    }
    replace_game(session, game, record);
    seen_files_add(&session->seen, source);
    return true;
}

static void remember(PositionMemo *memo, const Text *origin, Span moves) {
    text_clear(&memo->origin);
    text_append_span(&memo->origin, text_span(origin));
    text_clear(&memo->moves);
    text_append_span(&memo->moves, moves);
    memo->current = true;
}

bool session_set_position(Session *session, const char *source, Span moves, Error *error) {
    SCOPED(Text) origin = {0};
    bool known = read_origin(source, &origin);
    if (known && extend_game(session, &origin, moves))
        return true;
    if (!build_game(session, source, moves, error))
        return false;
    if (known)
        remember(&session->memo, &origin, moves);
    return true;
}
