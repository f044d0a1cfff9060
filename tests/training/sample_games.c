#include "tests/training/sample_games.h"

#include "tests/support/suite.h"
#include "tools/train/selfplay.h"

ScratchPath sample_games_play(int count, int branches) {
    ScratchPath path = scratch_path("test.games");
    SelfPlay settings = {net_shipped(), net_shipped(), 6, 0, count, 8, branches};
    SelfPlayResult result;
    Error error;
    Team *team = team_create(1);
    ck_assert_msg(selfplay_run(&settings, path.text, team, &result, &error), "%s", error.message);
    ck_assert_int_eq(result.wins + result.draws + result.losses, count);
    team_destroy(team);
    return path;
}

Corpus sample_games_read(const char *path) {
    Corpus corpus = {0};
    Inventory inventory;
    Error error;
    ck_assert_msg(
        corpus_add(&corpus, path, (Selection){.new_copies = 1}, &(Random){0}, &inventory, &error),
        "%s", error.message);
    return corpus;
}
