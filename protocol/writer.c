#include "protocol/writer.h"

#include "src/notation/notation.h"
#include "src/platform/stream.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>

void writer_init(Writer *writer, int descriptor) {
    writer->descriptor = descriptor;
    mutex_init(&writer->lock);
    atomic_init(&writer->failure, 0);
}

void writer_destroy(Writer *writer) {
    mutex_destroy(&writer->lock);
}

void writer_send(Writer *writer, const Text *lines) {
    mutex_lock(&writer->lock);
    int failure = writer_failure(writer) ? 0 : stream_write(writer->descriptor, text_span(lines));
    if (failure)
        atomic_store(&writer->failure, failure);
    mutex_unlock(&writer->lock);
}

void writer_line(Writer *writer, const char *format, ...) {
    SCOPED(Text) line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_append_char(&line, '\n');
    writer_send(writer, &line);
}

void writer_error(Writer *writer, const Error *error) {
    writer_line(writer, "error %s", error->message);
}

void writer_hang_up(Writer *writer) {
    atomic_store(&writer->failure, EPIPE);
}

int writer_failure(const Writer *writer) {
    return atomic_load(&writer->failure);
}

uint64_t info_nodes_per_second(uint64_t nodes, int64_t time_ms) {
    return nodes * 1000 / (uint64_t)(time_ms > 0 ? time_ms : 1);
}

void info_write(Text *text, const SearchReport *report, InfoStyle style) {
    text_printf(text, "info depth %d seldepth %d time %" PRId64 " nodes %" PRIu64, report->depth,
                report->selective_depth, report->time_ms, report->nodes);
    if (report->mate)
        text_printf(text, " score mate %d", report->mate);
    else
        text_printf(text, " score cp %d", report->score);
    if (style.show_wdl)
        text_printf(text, " wdl %d %d %d", report->wdl[0], report->wdl[1], report->wdl[2]);
    text_printf(text, " hashfull %d nps %" PRIu64, report->hash_permille,
                info_nodes_per_second(report->nodes, report->time_ms));
    if (style.show_rank)
        text_printf(text, " multipv %d", report->rank);
    text_append(text, " pv");
    for (int index = 0; index < report->line.count; index++)
        text_printf(text, " %s", notation_turn(&report->line.turns[index], ' ').text);
    text_append_char(text, '\n');
}

static void write_token(Text *text, const Turn *turn, InfoStyle style) {
    notation_write_actions(text, turn->actions, style.whole_turns ? (size_t)turn->count : 1, ',');
}

void info_write_best_move(Text *text, const Line *line, InfoStyle style) {
    if (!line->count) {
        text_append(text, "bestmove (none)\n");
        return;
    }
    text_append(text, "bestmove ");
    write_token(text, &line->turns[0], style);
    bool ends_turn = style.whole_turns || line->turns[0].count == 1;
    if (style.offer_ponder && ends_turn && line->count > 1) {
        text_append(text, " ponder ");
        write_token(text, &line->turns[1], style);
    }
    text_append_char(text, '\n');
}
