/* A small engine: it marches on the enemy, stays online, and attacks when it can.
 * docs/writing-an-engine.md explains it. */
#include <marengo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A unit should be well defended and near the enemy; a relay, five squares back. */
static int placement(const MarengoGame *game, int square) {
    MarengoUnit units[MARENGO_MAX_UNITS];
    MarengoUnit own;
    MarengoCombat combat;
    marengo_unit_at(game, square, &own);
    marengo_combat(game, square, &combat);
    int nearest = MARENGO_COLUMNS;
    for (int index = marengo_units(game, units); index-- > 0;) {
        int rows = abs(units[index].square / MARENGO_COLUMNS - square / MARENGO_COLUMNS);
        int columns = abs(units[index].square % MARENGO_COLUMNS - square % MARENGO_COLUMNS);
        if (units[index].side != own.side && rows < nearest && columns < nearest)
            nearest = rows > columns ? rows : columns;
    }
    int safety = combat.defense - combat.attack;
    return 3 * (safety < 25 ? safety : 25) - 10 * abs(nearest - 5 * (own.kind >= MARENGO_RELAY));
}

static int value(MarengoGame *game, MarengoAction action) {
    MarengoEffect effect;
    MarengoUnit unit;
    marengo_preview(game, action, &effect);
    if (marengo_action_kind(action) != MARENGO_MOVE)
        return 1000 * !strcmp(effect.outcome, "capture") + 5 * !strcmp(effect.outcome, "retreat");
    int score = 2000 * !strcmp(effect.outcome, "arsenal") + 100 * effect.online_count - 1;
    score -= placement(game, marengo_action_from(action));
    marengo_push(game, action);
    score += placement(game, marengo_action_to(action));
    for (int index = 0; index < effect.offline_count; index++)
        if (marengo_unit_at(game, effect.went_offline[index], &unit))
            score += unit.side == effect.side ? -100 : 30;
    marengo_pop(game);
    return score;
}

/* Takes the action that looks best, until the turn is over. */
static void play_turn(const MarengoGame *position) {
    MarengoGame *game = marengo_game_copy(position);
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    MarengoState start = {.over = true};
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
    marengo_game_free(game);
}

static void perft(MarengoGame *game, int depth) {
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    char name[MARENGO_NAME_SIZE];
    for (int index = marengo_legal_actions(game, actions); index-- > 0; marengo_pop(game)) {
        uint64_t count = 0;
        marengo_push(game, actions[index]);
        marengo_perft(game, depth - 1, &count, NULL);
        printf("%s: %llu\n", marengo_action_name(actions[index], name), (unsigned long long)count);
    }
}

int main(void) {
    static char line[4 << 20];
    MarengoError error;
    MarengoGame *game = marengo_game_new("startpos", NULL, NULL, &error);
    for (; fgets(line, sizeof line, stdin) && strncmp(line, "quit", 4) != 0; fflush(stdout)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!strcmp(line, "uci")) {
            puts("id name CBot\nuciok");
        } else if (!strcmp(line, "isready")) {
            puts("readyok");
        } else if (!strncmp(line, "go perft ", 9)) {
            perft(game, (int)strtol(line + 9, NULL, 10));
        } else if (!strncmp(line, "go", 2)) {
            play_turn(game);
        } else if (!strncmp(line, "position ", 9)) {
            marengo_game_free(game);
            game = marengo_game_new(line + 9, NULL, NULL, &error);
            if (!game)
                printf("error %s\n", error.message);
        }
    }
    marengo_game_free(game);
}
