/* Saving records, under the rule of src/record/io/save.h. */
#include "src/library/guard.h"
#include "src/library/objects.h"
#include "src/library/values.h"
#include "src/record/io/save.h"

#include <assert.h>
#include <stdlib.h>

static_assert((int)MARENGO_SAVE_FAILED == (int)SAVE_FAILED, "the statuses are the record's");

struct MarengoWriter {
    FileWriter file;
    char *path;
    RecordFormat format;
    RuleChoice rules; /* the first game's, for games in the old file that name none */
    size_t count;
    bool spent; /* by a commit, or by a game that was not written whole */
};

MarengoWriter *marengo_writer_open(const char *path, MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    if (!library_require(path, error))
        return NULL;
    Error reason;
    MarengoWriter *writer = heap_zeroed(1, sizeof *writer);
    *writer = (MarengoWriter){.file = {.descriptor = -1}, .path = span_copy(span_of(path))};
    if (record_format_of_path(path, &writer->format, &reason) &&
        file_writer_open_regular(&writer->file, writer->path, &reason))
        return writer;
    marengo_writer_free(writer);
    library_fail(error, reason.message);
    return NULL;
}

void marengo_writer_free(MarengoWriter *writer) {
    if (!writer)
        return;
    file_writer_close(&writer->file);
    free(writer->path);
    free(writer);
}

static bool is_open(const MarengoWriter *writer, MarengoError *error) {
    return library_require(writer, error) &&
           (!writer->spent || library_fail(error, "the writer has failed or been committed"));
}

bool marengo_writer_add(MarengoWriter *writer, const MarengoRecord *record, MarengoError *error) {
    LIBRARY_GUARD(error, false);
    if (!is_open(writer, error) || !library_require(record, error))
        return false;
    if (!writer->count)
        writer->rules = record->record.rules;
    writer->spent = true; /* if memory runs out */
    SCOPED(Text) text = {0};
    Error reason = {"a KFEN document holds one game; save several as .pgn"};
    writer->spent = (writer->count++ && writer->format == RECORD_DOCUMENT) ||
                    !record_write(&text, &record->record, writer->format, &reason) ||
                    !file_writer_drain(&writer->file, &text, &reason);
    return !writer->spent || library_fail(error, reason.message);
}

MarengoSaveStatus marengo_writer_commit(MarengoWriter *writer, bool overwrite,
                                        MarengoError *error) {
    LIBRARY_GUARD(error, MARENGO_SAVE_FAILED);
    if (!is_open(writer, error))
        return MARENGO_SAVE_FAILED;
    writer->spent = true;
    Error reason;
    SaveStatus status = record_commit(
        &writer->file, (SaveOptions){.overwrite = overwrite, .rules = writer->rules}, &reason);
    if (status != SAVE_DONE)
        library_fail(error, reason.message);
    return (MarengoSaveStatus)status;
}

bool marengo_record_save(const MarengoRecord *record, const char *path, MarengoError *error) {
    MarengoWriter *writer = marengo_writer_open(path, error);
    bool saved = writer && marengo_writer_add(writer, record, error) &&
                 marengo_writer_commit(writer, false, error) == MARENGO_SAVE_DONE;
    marengo_writer_free(writer);
    return saved;
}
