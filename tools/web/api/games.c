/* The requests that keep, open and write out games. */
#include "src/base/json.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "src/record/picture/svg.h"
#include "tools/record/page/game_json.h"
#include "tools/web/api/handlers.h"

#include <inttypes.h>

static json_t *game_of(const GameRecord *record, Error *error) {
    return request_check_length(record, error) ? game_json_record(record, true) : NULL;
}

static json_t *summary_of(const GameRecord *record) {
    json_t *tags = json_array();
    for (size_t index = 0; index < record->tags.count; index++) {
        const Tag *tag = &record->tags.items[index];
        if (!tag_is_binding(span_of(tag->name)))
            json_add(tags, json_pack("[ss]", tag->name, tag->value));
    }
    return json_pack("{so ss sI}", "tags", tags, "result", game_result_name(record->result),
                     "length", (json_int_t)variation_count(&record->main, ITEM_TURN));
}

static json_t *entry_json(GameFolder *games, const FolderEntry *entry, bool pictured) {
    GameRecord record = {0};
    Revision revision;
    Error error = {"it has been deleted"};
    json_t *summary = NULL;
    if (game_folder_load(games, entry->id, &record, &revision, &error) && record.game) {
        const Position *last = game_position(record.game);
        summary = summary_of(&record);
        if (pictured) {
            json_put(summary, "terrain", game_json_terrain(last));
            json_put(summary, "frame", game_json_frame(&record, last, false));
        }
    } else {
        summary = json_pack("{ss}", "problem", error.message);
    }
    json_put(summary, "id", json_string(entry->id));
    json_put(summary, "modified", json_integer(entry->modified / 1000000));
    record_destroy(&record);
    return summary;
}

/* Returns how many are left. */
static size_t keep_named(FolderEntry *entries, size_t count, const json_t *ids) {
    size_t kept = 0;
    for (size_t index = 0; index < count; index++)
        if (json_object_get(ids, entries[index].id))
            entries[kept++] = entries[index];
    return kept;
}

json_t *games_list(Request *request, Error *error) {
    FolderEntry *entries = NULL;
    size_t count = 0;
    json_t *answer = NULL;
    if (game_folder_list(&request->app->games, &entries, &count, error)) {
        const json_t *ids = json_object_get(request->body, "ids");
        count = ids ? keep_named(entries, count, ids) : count;
        size_t first = (size_t)request_number(request->body, "offset", 0, INT32_MAX);
        size_t end = first + (size_t)request_number(request->body, "count", 1, GAMES_PER_LISTING);
        json_t *games = json_array();
        for (size_t index = first; index < count && index < end; index++)
            json_add(games, entry_json(&request->app->games, &entries[index], true));
        answer = json_pack("{so sI ss}", "games", games, "total", (json_int_t)count, "folder",
                           quote_path(request->app->games.path).text);
    }
    free(entries);
    return answer;
}

json_t *games_summaries(Request *request, Error *error) {
    FolderEntry *entries = NULL;
    size_t count = 0;
    json_t *games =
        game_folder_list(&request->app->games, &entries, &count, error) ? json_array() : NULL;
    for (size_t index = 0; games && index < count; index++)
        json_add(games, entry_json(&request->app->games, &entries[index], false));
    free(entries);
    return games;
}

json_t *games_revision(Request *request, Error *error) {
    Revision revision;
    if (!game_folder_revision(&request->app->games, json_string_at(request->body, "id"), &revision,
                              error))
        return NULL;
    bool deleted = !revision.text[0] && file_status(request->app->games.path).kind == FILE_FOLDER;
    return json_pack("{ss sb}", "revision", revision.text, "deleted", deleted);
}

json_t *games_load(Request *request, Error *error) {
    Revision revision;
    GameRecord *record = &request->record;
    if (!game_folder_load(&request->app->games, json_string_at(request->body, "id"), record,
                          &revision, error))
        return NULL;
    return json_pack("{so ss}", "game", record->game ? game_of(record, error) : json_null(),
                     "revision", revision.text);
}

json_t *games_save(Request *request, Error *error) {
    Revision revision;
    if (!game_folder_save(&request->app->games, json_string_at(request->body, "id"),
                          &request->record, json_string_at(request->body, "revision"), &revision,
                          error))
        return NULL;
    return json_pack("{ss}", "revision", revision.text);
}

json_t *games_delete(Request *request, Error *error) {
    return game_folder_delete(&request->app->games, json_string_at(request->body, "id"), error)
               ? json_object()
               : NULL;
}

json_t *games_replay(Request *request, Error *error) {
    return game_of(&request->record, error);
}

static bool write_game(Text *text, const GameRecord *record, const char *name, Error *error) {
    RecordFormat format;
    if (!name)
        return error_set(error, "name a format");
    if (strcmp(name, "svg") == 0)
        return svg_write(text, record, -1, error);
    if (strcmp(name, "html") == 0)
        return html_add_game(&(HtmlPage){0}, text, record, error);
    return record_format_of_name(name, &format, error) && record_write(text, record, format, error);
}

json_t *games_export(Request *request, Error *error) {
    Text text = {0};
    bool written =
        write_game(&text, &request->record, json_string_at(request->body, "format"), error);
    json_t *answer = written ? json_pack("{ss}", "text", text_string(&text)) : NULL;
    text_destroy(&text);
    return answer;
}

static void keep_notice(void *notices, const char *message) {
    enum { MAX_NOTICES = 5 };
    if (json_array_size(notices) < MAX_NOTICES)
        json_add(notices, json_string(message));
}

/* Up to MAX_LISTED_GAMES. They are replayed, since only the rules know where each turn ends. */
static json_t *list_games(Span bytes, Error *error) {
    RecordReader *reader = record_reader_of_text(bytes, NULL, (ReadOptions){0}, error);
    json_t *games = reader ? json_array() : NULL;
    ReadStatus status = READ_GAME;
    while (games && status != READ_END && json_array_size(games) < MAX_LISTED_GAMES) {
        GameRecord record = {0};
        Error problem;
        status = record_reader_next(reader, &record, &problem);
        if (status == READ_GAME)
            json_add(games, summary_of(&record));
        else if (status == READ_BAD_GAME)
            json_add(games, json_pack("{ss}", "problem", problem.message));
        else
            status = READ_END;
        record_destroy(&record);
    }
    record_reader_close(reader);
    return games;
}

static json_t *read_game(Span bytes, int64_t number, Error *error) {
    json_t *notices = json_array();
    ReadOptions options = {.notice = keep_notice, .context = notices};
    RecordReader *reader = record_reader_of_text(bytes, NULL, options, error);
    GameRecord record = {0};
    ReadStatus status = reader ? READ_GAME : READ_FAILED;
    for (int64_t read = 0; read < number && status != READ_END && status != READ_FAILED; read++) {
        record_destroy(&record);
        status = record_reader_next(reader, &record, error);
    }
    if (status == READ_END)
        error_set(error, "the file has no game %" PRId64, number);
    json_t *answer = status == READ_GAME
                         ? json_pack("{so sO}", "game", game_of(&record, error), "notices", notices)
                         : NULL;
    record_destroy(&record);
    record_reader_close(reader);
    json_decref(notices);
    return answer;
}

json_t *games_open(Span bytes, int64_t number, Error *error) {
    json_t *games = number ? NULL : list_games(bytes, error);
    if (json_array_size(games) > 1)
        return json_pack("{so sb}", "games", games, "cut",
                         json_array_size(games) == MAX_LISTED_GAMES);
    json_decref(games);
    return read_game(bytes, number ? number : 1, error);
}

json_t *games_open_argument(Request *request, Error *error) {
    if (request->app->file.length)
        return games_open(request->app->file, request_number(request->body, "number", 0, INT32_MAX),
                          error);
    error_set(error, "marengo-web was started without a file");
    return NULL;
}

json_t *games_archive(Request *request, Error *error) {
    FolderEntry *entries = NULL;
    size_t count = 0;
    bool listed = game_folder_list(&request->app->games, &entries, &count, error);
    Text text = {0};
    int unreadable = 0;
    while (listed && count--) {
        GameRecord record = {0};
        Error problem;
        bool loaded = game_folder_load(&request->app->games, entries[count].id, &record,
                                       &(Revision){""}, &problem);
        if (loaded && record.game) {
            tags_set(&record.tags, "GameId", entries[count].id);
            loaded = record_write(&text, &record, RECORD_PGN, &problem);
        }
        unreadable += !loaded;
        record_destroy(&record);
    }
    json_t *answer =
        listed ? json_pack("{ss si}", "text", text_string(&text), "unreadable", unreadable) : NULL;
    text_destroy(&text);
    free(entries);
    return answer;
}

json_t *games_split(Span bytes, Error *error) {
    RecordReader *reader = record_reader_of_text(bytes, NULL, (ReadOptions){0}, error);
    json_t *texts = json_array();
    int unreadable = 0;
    ReadStatus status = reader ? READ_GAME : READ_FAILED;
    while (status != READ_END && status != READ_FAILED) {
        GameRecord record = {0};
        Text text = {0};
        status = record_reader_next(reader, &record, error);
        if (status == READ_GAME && record_write(&text, &record, RECORD_PGN, error))
            json_add(texts, json_string(text_string(&text)));
        else
            unreadable += status != READ_END;
        text_destroy(&text);
        record_destroy(&record);
    }
    record_reader_close(reader);
    json_t *answer =
        status == READ_END ? json_pack("{sO si}", "texts", texts, "unreadable", unreadable) : NULL;
    json_decref(texts);
    return answer;
}
