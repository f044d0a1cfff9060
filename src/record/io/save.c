#include "src/record/io/save.h"

#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "src/record/verdict.h"

enum { LARGEST_BLANK_FILE = 4096 };

static bool has_seen(const SeenFiles *seen, uint64_t fingerprint) {
    for (size_t index = 0; seen && index < seen->count; index++)
        if (seen->fingerprints[index] == fingerprint)
            return true;
    return false;
}

static void remember(SeenFiles *seen, uint64_t fingerprint) {
    if (!seen || has_seen(seen, fingerprint))
        return;
    seen->fingerprints =
        array_reserve(seen->fingerprints, &seen->capacity, seen->count + 1, sizeof fingerprint);
    seen->fingerprints[seen->count++] = fingerprint;
}

void seen_files_add(SeenFiles *seen, const char *path) {
    uint64_t fingerprint = 0;
    if (file_fingerprint(path, &fingerprint))
        remember(seen, fingerprint);
}

void seen_files_destroy(SeenFiles *seen) {
    free(seen->fingerprints);
    *seen = (SeenFiles){0};
}

/* The lost_ functions name what `old` has and `fresh` lacks, or return NULL. */

static const char ANOTHER_GAME[] = "another game";
static const char UNREADABLE[] = "something that is not read as a game";
static const char *const ITEM_NAMES[] = {[ITEM_TURN] = "other turns",
                                         [ITEM_COMMENT] = "comments",
                                         [ITEM_GLYPH] = "glyphs",
                                         [ITEM_VARIATION] = "variations"};

static const char *lost_from_line(const Variation *old, const Variation *fresh, bool reviewed,
                                  bool seen);

static bool is_same_item(const RecordItem *old, const RecordItem *fresh) {
    if (old->kind != fresh->kind)
        return false;
    if (old->kind == ITEM_VARIATION)
        return !lost_from_line(&old->variation, &fresh->variation, false, false);
    return old->kind == ITEM_GLYPH ? old->glyph == fresh->glyph
                                   : strcmp(old->comment, fresh->comment) == 0;
}

static const char *lost_from_note(const TurnNote *old, const TurnNote *fresh, bool reviewed) {
    bool score_lost = old->score_kind != SCORE_NONE && fresh->score_kind == SCORE_NONE;
    return (score_lost && !reviewed) || (old->timed && !fresh->timed) ? "scores and times" : NULL;
}

/* `turn` and `its_copy` are NULL for what comes before the first turn. */
static const char *lost_after_turn(const Variation *old, const RecordItem *turn,
                                   const Variation *fresh, const RecordItem *its_copy,
                                   bool reviewed) {
    Verdict verdict = reviewed && turn ? verdict_find(old, turn) : (Verdict){0};
    ItemRange wanted = variation_after_turn(old, turn);
    ItemRange kept = variation_after_turn(fresh, its_copy);
    /* Order counts only among the items of one kind. */
    const RecordItem *rests[] = {kept.first, kept.first, kept.first, kept.first};
    for (const RecordItem *item = wanted.first; item < wanted.end; item++) {
        if (verdict_owns(&verdict, item))
            continue;
        const RecordItem **rest = &rests[item->kind];
        while (*rest < kept.end && !is_same_item(item, *rest))
            ++*rest;
        if ((*rest)++ == kept.end)
            return ITEM_NAMES[item->kind];
    }
    return turn ? lost_from_note(&turn->note, &its_copy->note, reviewed) : NULL;
}

/* From a turn that is given up, to the end of the line. */
static const char *lost_with_tail(const Variation *old, const RecordItem *item) {
    for (; item < old->items + old->count; item++)
        if (item->kind != ITEM_TURN || !note_is_empty(&item->note))
            return item->kind == ITEM_TURN ? "scores and times" : ITEM_NAMES[item->kind];
    return NULL;
}

static const char *lost_from_line(const Variation *old, const Variation *fresh, bool reviewed,
                                  bool seen) {
    for (const RecordItem *turn = NULL, *its_copy = NULL;;) {
        const char *lost = lost_after_turn(old, turn, fresh, its_copy, reviewed);
        turn = variation_next_turn(old, turn);
        its_copy = variation_next_turn(fresh, its_copy);
        if (lost || !turn)
            return lost;
        if (!its_copy || !record_turn_begins(&turn->turn, &its_copy->turn))
            return seen ? lost_with_tail(old, turn) : ITEM_NAMES[ITEM_TURN];
    }
}

/* A tag may be changed or emptied, but not left out. */
static const char *lost_from_tags(const GameRecord *old, const GameRecord *fresh, bool reviewed) {
    if (old->result != RESULT_UNFINISHED && fresh->result == RESULT_UNFINISHED)
        return "a result";
    for (size_t index = 0; index < old->tags.count; index++) {
        const char *name = old->tags.items[index].name;
        const char *value = tags_get(&fresh->tags, name);
        bool kept = (value && (!*value || tags_known(&fresh->tags, name))) ||
                    (reviewed && span_is(span_of(name), "Annotator"));
        if (!kept && !tag_is_binding(span_of(name)) && tags_known(&old->tags, name))
            return "tags";
    }
    return old->turn_limit && !fresh->turn_limit ? "a turn limit" : NULL;
}

static bool starts_alike(const GameRecord *old, const GameRecord *fresh) {
    return rules_of_choice(old->rules) == rules_of_choice(fresh->rules) &&
           strcmp(tags_get(&old->tags, "FEN"), tags_get(&fresh->tags, "FEN")) == 0;
}

static const char *lost_from_game(const GameRecord *old, const GameRecord *fresh, bool reviewed,
                                  bool seen) {
    if (!starts_alike(old, fresh))
        return seen ? lost_with_tail(&old->main, old->main.items) : ANOTHER_GAME;
    const char *lost = lost_from_line(&old->main, &fresh->main, reviewed, seen);
    return lost || seen ? lost : lost_from_tags(old, fresh, reviewed);
}

/* Reads on to the first game that has all of `old`. */
static const char *lost_from_games(const GameRecord *old, RecordReader *fresh, bool reviewed,
                                   bool seen) {
    const char *nearest = NULL;
    for (ReadStatus status = READ_GAME; fresh && status < READ_END;) {
        SCOPED(GameRecord) game = {0};
        status = record_reader_next(fresh, &game, &(Error){0});
        const char *lost =
            status == READ_GAME ? lost_from_game(old, &game, reviewed, seen) : ANOTHER_GAME;
        if (!lost)
            return NULL;
        nearest = nearest ? nearest : lost;
    }
    return nearest ? nearest : ANOTHER_GAME;
}

/* `cause` gets the reason why the file is UNREADABLE. */
static const char *lost_from_file(RecordReader *old, RecordReader *fresh, SaveOptions options,
                                  bool seen, Error *cause) {
    const char *lost = NULL;
    for (ReadStatus status = READ_GAME; !lost && status != READ_END;) {
        SCOPED(GameRecord) game = {0};
        status = record_reader_next(old, &game, cause);
        if (status == READ_GAME && options.edited)
            lost = old->game_number > 1 ? ANOTHER_GAME : NULL;
        else if (status == READ_GAME)
            lost = lost_from_games(&game, fresh, options.reviewed, seen);
        else if (status != READ_END)
            lost = UNREADABLE;
    }
    bool other_game = lost == ANOTHER_GAME || lost == ITEM_NAMES[ITEM_TURN];
    if (other_game && (old->game_number > 1 || record_reader_skip(old)))
        return "several games";
    return lost ? lost : record_reader_dropped(old);
}

static bool is_blank(const char *path) {
    SCOPED(Text) text = {0};
    return file_read_text(path, LARGEST_BLANK_FILE, &text, &(Error){0}) &&
           !span_trim(text_span(&text)).length;
}

/* `fresh` is NULL if there are no games to save. */
static bool check(const char *path, RecordReader *fresh, SaveOptions options, bool seen,
                  Error *error) {
    Error cause;
    SCOPED(RecordReader) *old =
        record_reader_open_file(path, (ReadOptions){.rules = options.rules}, &cause);
    const char *lost = old              ? lost_from_file(old, fresh, options, seen, &cause)
                       : is_blank(path) ? NULL
                                        : UNREADABLE;
    if (lost == UNREADABLE)
        return error_set(error, "%s holds %s, which would be lost (%s)", quote_path(path).text,
                         lost, cause.message);
    return !lost ||
           error_set(error, "%s holds %s, which would be lost", quote_path(path).text, lost);
}

bool record_check_save(const char *path, const char *source, SaveOptions options, Error *error) {
    if (options.overwrite || file_status(path).kind != FILE_REGULAR)
        return true;
    SCOPED(RecordReader) *fresh =
        record_reader_open_file(source, (ReadOptions){.rules = options.rules}, error);
    return check(path, fresh, options, false, error);
}

static bool check_draft(FileWriter *writer, uint64_t fingerprint, SaveOptions options,
                        Error *error) {
    if (options.overwrite || file_status(writer->name).kind != FILE_REGULAR)
        return true;
    uint64_t old = 0;
    if (file_fingerprint(writer->name, &old) && old == fingerprint)
        return true;
    SCOPED(RecordReader) *fresh =
        record_reader_of_lines(stream_lines(file_writer_rewind(writer)), NULL,
                               (ReadOptions){.rules = options.rules}, error);
    return check(writer->name, fresh, options, has_seen(options.seen, old), error);
}

SaveStatus record_commit(FileWriter *writer, SaveOptions options, Error *error) {
    if (!writer->target)
        return SAVE_DONE;
    uint64_t fingerprint = stream_fingerprint(file_writer_rewind(writer));
    if (!check_draft(writer, fingerprint, options, error))
        return SAVE_REFUSED;
    if (!file_writer_commit(writer, error))
        return SAVE_FAILED;
    remember(options.seen, fingerprint);
    return SAVE_DONE;
}

SaveStatus record_save(const char *path, const GameRecord *record, RecordFormat format,
                       SaveOptions options, Error *error) {
    SCOPED(Text) text = {0};
    FileWriter writer;
    SaveStatus status = SAVE_FAILED;
    options.rules = record->rules;
    if (!record_write(&text, record, format, error)) {
        error_prefix(error, "%s: ", quote_path(path).text);
    } else if (file_writer_open_regular(&writer, path, error)) {
        if (file_writer_drain(&writer, &text, error))
            status = record_commit(&writer, options, error);
        file_writer_close(&writer);
    }
    return status;
}
