#include "tests/training/sample_games.h"

#include "tests/support/suite.h"
#include "tools/train/game_files.h"
#include "tools/train/selfplay.h"

ScratchPath sample_games_play(int count, int branches) {
    ScratchPath path = scratch_path("test.games");
    SelfPlay settings = {net_shipped(), net_shipped(), 6, count, 8, 1, branches};
    SelfPlayResult result;
    Error error;
    ck_assert_msg(selfplay_run(&settings, path.text, &result, &error), "%s", error.message);
    ck_assert_int_eq(result.wins + result.draws + result.losses, count);
    return path;
}

int sample_games_read(char *path, PlayedGame *game, Error *error) {
    char *paths[] = {path};
    GameFiles *files = game_files_open((FileList){paths, 1}, 0);
    int count = 0;
    while (game_files_next(files, game))
        count++;
    return game_files_close(files, error) ? count : -1;
}
