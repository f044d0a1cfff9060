/* What each command does. A handler appends its reply as whole lines; one that fails changes
 * nothing, and its error is the only reply. */
#pragma once

#include "protocol/input/command.h"
#include "protocol/session.h"

typedef struct {
    Session *session;
    const Command *command;
    Text reply;
    Error error;
} Request;

typedef bool Handler(Request *request);

/* engine.c */
Handler handle_invalid, handle_greeting, handle_debug, handle_is_ready, handle_set_option,
    handle_new_game, handle_help, handle_quit;

/* position.c */
Handler handle_position;

/* play.c */
Handler handle_play, handle_undo, handle_redo, handle_set_phase, handle_surrender, handle_meta,
    handle_save;

/* go.c */
Handler handle_go, handle_perft, handle_bench, handle_stop, handle_ponder_hit;

/* state.c */
Handler handle_status, handle_phase, handle_victory, handle_retreats, handle_legal_moves,
    handle_history, handle_kfen, handle_rules, handle_query;

/* board.c */
Handler handle_network, handle_offline, handle_lines, handle_combat;

/* analysis.c */
Handler handle_captures, handle_eval;

/* display.c */
Handler handle_display;
