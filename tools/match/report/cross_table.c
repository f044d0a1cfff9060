#include "tools/match/report/cross_table.h"

#include "src/base/utf8.h"
#include "tools/match/event/standings.h"

#include <math.h>

enum { CELL_SIZE = 48 };

typedef struct {
    const Ledger *ledger;
    TiebreakOrder tiebreaks;
    Standing rows[MAX_ENGINES];
    int name_width;
} Table;

static int character_count(const char *name) {
    int count = 0;
    for (; *name; name++)
        count += !utf8_is_continuation(*name);
    return count;
}

static void write_name(Text *text, const Table *table, const char *name) {
    text_printf(text, " %s%*s", name, table->name_width - character_count(name), "");
}

static void write_standing(Text *text, const Table *table, const Standing *row) {
    const Plan *plan = table->ledger->plan;
    text_printf(text, "%4d", row->rank);
    write_name(text, table, plan->names[row->engine]);
    text_printf(text, " %5ld %4.0f %7.1f %6d %5.1f%% %5d %5d %6d", lround(row->rating.value),
                row->rating.margin, row->points, score_games(row->score),
                100 * score_share(row->score), row->score.wins, row->score.draws,
                row->score.losses);
    if (plan->format == FORMAT_SWISS)
        text_printf(text, " %4d", row->byes);
    for (int index = 0; index < table->tiebreaks.count; index++) {
        Tiebreak tiebreak = table->tiebreaks.items[index];
        text_printf(text, " %*.*f", (int)strlen(tiebreak_title(tiebreak)),
                    tiebreak == TIEBREAK_PERFORMANCE ? 0 : 2, row->tiebreaks[tiebreak]);
    }
    text_append_char(text, '\n');
}

static void write_standings(Text *text, const Table *table) {
    const Plan *plan = table->ledger->plan;
    text_append(text, "Rank");
    write_name(text, table, "Name");
    text_append(text, "   Elo  +/-  Points  Games  Score  Wins Draws Losses");
    if (plan->format == FORMAT_SWISS)
        text_append(text, " Byes");
    for (int index = 0; index < table->tiebreaks.count; index++)
        text_printf(text, " %s", tiebreak_title(table->tiebreaks.items[index]));
    text_append_char(text, '\n');
    for (int place = 0; place < plan->engine_count; place++)
        write_standing(text, table, &table->rows[place]);
}

/* Points out of games. Returns the length. */
static int format_cell(char cell[CELL_SIZE], const Table *table, int row, int column) {
    Score score = table->ledger->scores[table->rows[row].engine][table->rows[column].engine];
    if (!score_games(score))
        return snprintf(cell, CELL_SIZE, "%s", row == column ? "x" : ".");
    return snprintf(cell, CELL_SIZE, "%.10g/%d", score_points(score), score_games(score));
}

static void write_grid(Text *text, const Table *table) {
    const Plan *plan = table->ledger->plan;
    char cell[CELL_SIZE];
    int width = 0;
    for (int row = 0; row < plan->engine_count; row++)
        for (int column = 0; column < plan->engine_count; column++)
            width = int_max(width, format_cell(cell, table, row, column) + 2);
    text_append(text, "   #");
    write_name(text, table, "Name");
    for (int column = 0; column < plan->engine_count; column++)
        text_printf(text, "%*d", width, column + 1);
    text_append_char(text, '\n');
    for (int row = 0; row < plan->engine_count; row++) {
        text_printf(text, "%4d", row + 1);
        write_name(text, table, plan->names[table->rows[row].engine]);
        for (int column = 0; column < plan->engine_count; column++) {
            format_cell(cell, table, row, column);
            text_printf(text, "%*s", width, cell);
        }
        text_append_char(text, '\n');
    }
}

void cross_table_write(Text *text, const Ledger *ledger, TiebreakOrder tiebreaks) {
    Table table = {.ledger = ledger, .tiebreaks = tiebreaks, .name_width = character_count("Name")};
    standings_rank(ledger, tiebreaks, table.rows);
    for (int engine = 0; engine < ledger->plan->engine_count; engine++)
        table.name_width = int_max(table.name_width, character_count(ledger->plan->names[engine]));
    write_standings(text, &table);
    text_append_char(text, '\n');
    write_grid(text, &table);
    text_append_char(text, '\n');
}
