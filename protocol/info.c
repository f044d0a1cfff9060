#include "protocol/info.h"

#include "src/notation/notation.h"

#include <inttypes.h>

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
    for (int index = 0; index < report->line.count; index++) {
        const Turn *turn = &report->line.turns[index];
        text_append_char(text, ' ');
        notation_write_actions(text, turn->actions, (size_t)turn->count, ' ');
    }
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
