/* The queries that the search's parts answer. */
#include "protocol/commands/handlers.h"

#include "search/analysis.h"
#include "src/notation/notation.h"

static int compare_targets(const void *a, const void *b) {
    return ((const Capture *)a)->target - ((const Capture *)b)->target;
}

bool handle_captures(Request *request) {
    Session *session = request->session;
    Capture captures[MAX_UNITS];
    int count = session_game_is_over(session)
                    ? 0
                    : analysis_captures(session_position(session), options_path(&session->options),
                                        captures);
    qsort(captures, (size_t)count, sizeof *captures, compare_targets);
    for (const Capture *capture = captures; capture < captures + count; capture++) {
        text_printf(&request->reply, "capture %s ", notation_square(capture->target).text);
        notation_write_actions(&request->reply, capture->turn.actions, (size_t)capture->turn.count,
                               ',');
        text_append_char(&request->reply, '\n');
    }
    text_append(&request->reply, "ok\n");
    return true;
}

bool handle_eval(Request *request) {
    Session *session = request->session;
    const Position *position = session_position(session);
    if (session_game_is_over(session))
        return error_set(&request->error, "Cannot evaluate (the game is over)");
    Explanation explanation;
    if (!analysis_explain(position, options_path(&session->options), &explanation))
        return error_set(&request->error, "Out of memory");
    text_printf(&request->reply, "%-24s %7s %7s %11s\n", "Term", "North", "South", "Difference");
    for (int index = 0; index < explanation.term_count; index++) {
        const int *value = explanation.terms[index].value;
        text_printf(&request->reply, "%-24s %7d %7d %+11d\n", explanation.terms[index].name,
                    value[NORTH], value[SOUTH], value[NORTH] - value[SOUTH]);
    }
    text_printf(&request->reply, "Evaluation: %+d for %s, the side to move (100 is one infantry)\n",
                explanation.total, side_title(position->turn.side));
    return true;
}
