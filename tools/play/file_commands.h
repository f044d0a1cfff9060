/* The typed commands that save the game or leave it for another. Each reports in the notice. */
#pragma once

#include "tools/play/game/session.h"

bool file_command_save(PlaySession *session, Span arguments);
bool file_command_overwrite(PlaySession *session, Span arguments);
bool file_command_load(PlaySession *session, Span arguments);
bool file_command_games(PlaySession *session);
bool file_command_resume(PlaySession *session, Span arguments);
bool file_command_new(PlaySession *session, Span arguments);
bool file_command_quit(PlaySession *session);
