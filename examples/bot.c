/* A small engine: it marches on the enemy, stays online, and attacks when it can.
 * docs/writing-an-engine.md explains it. */
#include <marengo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int distance_to_enemy(const MarengoGame *game, int side, int square) {
    MarengoUnit units[MARENGO_MAX_UNITS];
    int nearest = MARENGO_COLUMNS;
    for (int index = marengo_units(game, units); index-- > 0;) {
        int rows = abs(units[index].square / MARENGO_COLUMNS - square / MARENGO_COLUMNS);
        int columns = abs(units[index].square % MARENGO_COLUMNS - square % MARENGO_COLUMNS);
        if (units[index].side != side && rows < nearest && columns < nearest)
            nearest = rows > columns ? rows : columns;
    }
    return nearest;
}

static int value(const MarengoGame *game, MarengoAction action) {
    MarengoEffect effect;
    MarengoUnit unit;
    marengo_preview(game, action, &effect);
    int score = 2000 * !strcmp(effect.outcome, "arsenal") +
                1000 * !strcmp(effect.outcome, "capture") + 5 * !strcmp(effect.outcome, "retreat");
    for (int index = 0; index < effect.offline_count; index++) {
        bool found = marengo_unit_at(game, effect.went_offline[index], &unit);
        score += found && unit.side != effect.side ? 30 : -50;
    }
    if (marengo_action_kind(action) == MARENGO_MOVE)
        score += 10 * distance_to_enemy(game, effect.side, marengo_action_from(action)) -
                 10 * distance_to_enemy(game, effect.side, marengo_action_to(action)) - 1;
    return score;
}

/* Takes the action that looks best, until the turn is over. */
static void play_turn(MarengoGame *game) {
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    MarengoState start;
    marengo_state(game, &start);
    const char *before = "bestmove ";
    for (MarengoState now = start; !now.over && now.side == start.side; before = ",") {
        int best = 0;
        for (int index = 1, count = marengo_legal_actions(game, actions); index < count; index++)
            best = value(game, actions[index]) > value(game, actions[best]) ? index : best;
        printf("%s%s", before, marengo_action_name(actions[best], (char[MARENGO_NAME_SIZE]){0}));
        marengo_push(game, actions[best]);
        marengo_state(game, &now);
    }
    puts(start.over ? "bestmove (none)" : "");
}

static void perft(MarengoGame *game, int depth) {
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    for (int index = marengo_legal_actions(game, actions); index-- > 0; marengo_pop(game)) {
        uint64_t count = 0;
        marengo_push(game, actions[index]);
        marengo_perft(game, depth - 1, &count, NULL);
        printf("%s: %llu\n", marengo_action_name(actions[index], (char[MARENGO_NAME_SIZE]){0}),
               (unsigned long long)count);
    }
}

int main(void) {
    static char line[4 << 20];
    MarengoGame *game = marengo_game_new("startpos", NULL, NULL, NULL);
    while (fgets(line, sizeof line, stdin) && strncmp(line, "quit", 4) != 0) {
        line[strcspn(line, "\r\n")] = '\0';
        MarengoError error;
        MarengoGame *other = NULL;
        if (!strcmp(line, "uci")) {
            puts("id name CBot\nuciok");
        } else if (!strcmp(line, "isready")) {
            puts("readyok");
        } else if (!strncmp(line, "go perft ", 9)) {
            perft(game, (int)strtol(line + 9, NULL, 10));
        } else if (!strncmp(line, "go", 2)) {
            play_turn(other = marengo_game_copy(game));
        } else if (!strncmp(line, "position ", 9)) {
            MarengoGame *next = marengo_game_new(line + 9, NULL, NULL, &error);
            other = next ? game : NULL;
            game = next ? next : game;
            if (!next)
                printf("error %s\n", error.message);
        }
        marengo_game_free(other);
        fflush(stdout);
    }
    marengo_game_free(game);
    return 0;
}
