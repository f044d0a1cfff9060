#include "tools/web/api/archive.h"

#include "src/base/json.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"

json_t *archive_write(App *app, const json_t *request, Error *error) {
    (void)request;
    FolderEntry *entries = NULL;
    size_t count = 0;
    bool listed = game_folder_list(&app->games, &entries, &count, error);
    Text text = {0};
    int unreadable = 0;
    while (listed && count--) {
        GameRecord record = {0};
        Error problem;
        bool loaded =
            game_folder_load(&app->games, entries[count].id, &record, &(Revision){""}, &problem);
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

json_t *archive_split(Span bytes, Error *error) {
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
