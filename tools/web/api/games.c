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
    SCOPED(GameRecord) record = {0};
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
    return summary;
}

json_t *games_list(Request *request, Error *error) {
    GameFolder *folder = &request->app->games;
    SCOPED(GameList) list = {0};
    if (!game_folder_list(folder, &list, error))
        return NULL;
    const json_t *ids = json_object_get(request->body, "ids");
    json_int_t first = request_number(request->body, "offset", 0, INT32_MAX);
    json_int_t end = first + request_number(request->body, "count", 1, GAMES_PER_LISTING);
    json_int_t total = 0;
    json_t *games = json_array();
    for (size_t index = 0; index < list.count; index++) {
        if (ids && !json_object_get(ids, list.entries[index].id))
            continue;
        if (total >= first && total < end)
            json_add(games, entry_json(folder, &list.entries[index], true));
        total++;
    }
    return json_pack("{so sI ss}", "games", games, "total", total, "folder",
                     quote_path(folder->path).text);
}

json_t *games_summaries(Request *request, Error *error) {
    SCOPED(GameList) list = {0};
    json_t *games = game_folder_list(&request->app->games, &list, error) ? json_array() : NULL;
    for (size_t index = 0; games && index < list.count; index++)
        json_add(games, entry_json(&request->app->games, &list.entries[index], false));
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
    if (strcmp(name, "html") == 0)
        return html_add_game(&(HtmlPage){0}, text, record, error);
    if (strcmp(name, "svg") != 0)
        return record_format_of_name(name, &format, error) &&
               record_write(text, record, format, error);
    svg_write(text, record, (SvgMarks){0});
    return true;
}

json_t *games_export(Request *request, Error *error) {
    SCOPED(Text) text = {0};
    bool written =
        write_game(&text, &request->record, json_string_at(request->body, "format"), error);
    return written ? json_pack("{ss}", "text", text_string(&text)) : NULL;
}

static void keep_notice(void *notices, const char *message) {
    enum { MAX_NOTICES = 5 };
    if (json_array_size(notices) < MAX_NOTICES)
        json_add(notices, json_string(message));
}

/* They are replayed, since only the rules know where each turn ends. */
static json_t *list_games(Span bytes, size_t most, Error *error) {
    SCOPED(RecordReader) *reader = record_reader_of_text(bytes, NULL, (ReadOptions){0}, error);
    json_t *games = reader ? json_array() : NULL;
    ReadStatus status = READ_GAME;
    while (games && status != READ_END && json_array_size(games) < most) {
        SCOPED(GameRecord) record = {0};
        Error problem;
        status = record_reader_next(reader, &record, &problem);
        if (status == READ_GAME)
            json_add(games, summary_of(&record));
        else if (status == READ_BAD_GAME)
            json_add(games, json_pack("{ss}", "problem", problem.message));
        else
            status = READ_END;
    }
    return games;
}

static json_t *read_game(Span bytes, int64_t number, Error *error) {
    json_auto_t *notices = json_array();
    ReadOptions options = {.notice = keep_notice, .context = notices};
    SCOPED(RecordReader) *reader = record_reader_of_text(bytes, NULL, options, error);
    if (!reader)
        return NULL;
    record_reader_seek(reader, number);
    SCOPED(GameRecord) record = {0};
    ReadStatus status = record_reader_next(reader, &record, error);
    if (status == READ_END)
        error_set(error, "the file has no game %" PRId64, number);
    return status == READ_GAME
               ? json_pack("{so sO}", "game", game_of(&record, error), "notices", notices)
               : NULL;
}

json_t *games_open(Span bytes, int64_t number, Error *error) {
    json_auto_t *games = number ? NULL : list_games(bytes, MAX_LISTED_GAMES, error);
    if (json_array_size(games) > 1)
        return json_pack("{sO sb}", "games", games, "cut",
                         json_array_size(games) == MAX_LISTED_GAMES);
    return read_game(bytes, number ? number : 1, error);
}

bool games_can_open(Span bytes, Error *error) {
    json_auto_t *games = list_games(bytes, 2, error);
    json_auto_t *only = json_array_size(games) > 1 ? NULL : read_game(bytes, 1, error);
    return only || json_array_size(games) > 1;
}

json_t *games_open_argument(Request *request, Error *error) {
    if (request->app->file.length)
        return games_open(request->app->file, request_number(request->body, "number", 0, INT32_MAX),
                          error);
    error_set(error, "marengo-web was started without a file");
    return NULL;
}

json_t *games_archive(Request *request, Error *error) {
    SCOPED(GameList) list = {0};
    if (!game_folder_list(&request->app->games, &list, error))
        return NULL;
    SCOPED(Text) text = {0};
    int unreadable = 0;
    while (list.count--) {
        const char *id = list.entries[list.count].id;
        SCOPED(GameRecord) record = {0};
        bool loaded = game_folder_load(&request->app->games, id, &record, &(Revision){""}, error);
        if (loaded && record.game) {
            tags_set(&record.tags, "GameId", id);
            loaded = record_write(&text, &record, RECORD_PGN, error);
        }
        unreadable += !loaded;
    }
    return json_pack("{ss si}", "text", text_string(&text), "unreadable", unreadable);
}

json_t *games_split(Span bytes, Error *error) {
    SCOPED(RecordReader) *reader = record_reader_of_text(bytes, NULL, (ReadOptions){0}, error);
    json_auto_t *texts = json_array();
    int unreadable = 0;
    ReadStatus status = reader ? READ_GAME : READ_FAILED;
    while (status != READ_END && status != READ_FAILED) {
        SCOPED(GameRecord) record = {0};
        SCOPED(Text) text = {0};
        status = record_reader_next(reader, &record, error);
        if (status == READ_GAME && record_write(&text, &record, RECORD_PGN, error))
            json_add(texts, json_string(text_string(&text)));
        else
            unreadable += status != READ_END;
    }
    return status == READ_END ? json_pack("{sO si}", "texts", texts, "unreadable", unreadable)
                              : NULL;
}
