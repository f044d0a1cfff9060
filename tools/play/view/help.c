#include "tools/play/view/help.h"

#include "src/notation/notation.h"
#include "tools/play/view/board_view.h"

static const char KEYS[] =
    "KEYS\n"
    "  Arrows, Tab     walk the units that can move and the enemies you can hit\n"
    "  Enter, Space    pick the unit up; then put it on the square, or attack\n"
    "  Esc             put it back; make a thinking engine play now\n"
    "  Shift+arrows    look at any square\n"
    "  Mouse           click a unit, then a square; click an enemy twice to\n"
    "                  attack it; the right button only looks\n"
    "  <  >  ?         undo, redo, this page\n"
    "\n";

static const char COMMANDS[] =
    "COMMANDS (type one, then Enter; a square is its column, then its row)\n"
    "  6G7H            move the unit on 6G to 7H; a line may hold several actions\n"
    "  x7H, pass       attack 7H, or do not; either ends the turn\n"
    "  look 7H         what is there; look 6G7H says what an action would do\n"
    "  threats         what the enemy could destroy next turn, and how\n"
    "  undo, redo      an action of this turn, or one of your turns before it;\n"
    "                  undo 3 takes back three turns, and undo all the whole game\n"
    "  hint            the turn that the engine would play at full strength\n"
    "  rules           how the game is played\n"
    "  moves, history  the legal actions; the turns so far\n"
    "  flip, board     turn the board round; draw it again\n"
    "  new [SETUP]     a new game: new level has equal chances, new free lets you\n"
    "                  place your army, and new south gives you that side\n"
    "  side SIDE       play north, south, both or none from here on\n"
    "  level N         the engine's strength, from 0 to 10\n"
    "  stop, go        make the engine play now, or pause a watched game; go on\n"
    "  save [FILE]     as PGN if the name ends in .pgn; load [FILE] opens it again\n"
    "  overwrite FILE  save, even if something in the file would be lost\n"
    "  games, resume   list your games, the browser board's too; go on with one\n"
    "  surrender       give up; quit leaves, and keeps the game for next time\n"
    "  p u r h l q     short for pass, undo, redo, hint, look and quit\n"
    "\n";

static const char PLACING[] =
    "PLACING AN ARMY\n"
    "  place I 5F 6F   put infantry there; the other letters are C K W R X\n"
    "  remove 5F       take a unit back; clear takes them all\n"
    "  auto            place the rest as the engine would\n"
    "  start           begin, once all stand\n"
    "\n";

bool help_commands(PlaySession *session) {
    Text *page = &session->page;
    text_append(page, session->editor ? PLACING : "");
    text_append(page, session->interactive ? KEYS : "");
    text_append(page, COMMANDS);
    text_append(page, "THE BOARD (North has the capital letters; W and X are the swift kinds)\n");
    board_view_write_legend(page, session->options->ascii);
    return true;
}

static const char SUMMARY[] =
    "THE AIM. Destroy both enemy arsenals, or the whole enemy army. A side left with no relay and "
    "no unit online loses too.\n\n"
    "A TURN. Move up to five units, once each, in any direction. Then make one attack, or pass. "
    "To destroy an arsenal, move onto it: that ends the turn.\n\n"
    "LINES. Each arsenal sends out eight straight lines, which stop at mountains and enemy units. "
    "A unit is online if it stands on one of its side's lines, or next to an online friend. An "
    "online relay sends out eight more. Offline units cannot move or fight, and have no defense "
    "of their own; only a relay can still move. So advance with your relays, and step on the "
    "enemy's lines.\n\n"
    "COMBAT. Add up the attack of your online units that are in a straight line with the target "
    "and in range, with no mountain or enemy between. The target adds up its own defense, its "
    "square (pass +2, fortress +4) and the defense of its friends, counted in the same way. If "
    "you lead by 2 or more, it is destroyed. If by 1, it must retreat as the first move of its "
    "turn, and is destroyed if it cannot. The attacker never loses a unit.\n\n"
    "CAVALRY next to the target charges for 7, as do up to three more in a row behind it; but not "
    "against a pass or a fortress, nor out of a fortress. A unit of speed 2 may ride over a "
    "friend, but the square that it crosses must be on your lines or by an online unit.\n\n";

bool help_rules(PlaySession *session) {
    Text *page = &session->page;
    Rules rules = rules_of_choice(session->record.rules);
    text_append(page, SUMMARY);
    text_append(page, "  UNIT            Attack  Defense  Speed  Range\n");
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++) {
        const UnitType *type = unit_type(kind);
        text_printf(page, "  %c %-13s %6d %8d %6d %6d\n", type->letter, unit_words(kind),
                    type->attack, type->defense, type->speed, rules_range(rules, kind));
    }
    Rules changed = rules ^ rules_of_preset(PRESET_STANDARD);
    if (changed)
        text_append(page, "\nTHIS GAME departs from those standard rules:\n");
    FOR_EACH_BIT (rule, changed)
        text_printf(page, "- %s\n",
                    rules_switch_meaning((RuleSwitch)rule, rules_have(rules, (RuleSwitch)rule)));
    return true;
}

bool help_moves(PlaySession *session) {
    if (!play_in_progress(session))
        return play_say(session, "The game is over.");
    ActionList list;
    position_legal_actions(play_position(session), &list);
    for (int index = 0; index < list.count; index++) {
        bool last =
            index + 1 == list.count || list.actions[index + 1].from != list.actions[index].from;
        text_printf(&session->page, "%s%c", notation_action(list.actions[index]).text,
                    last ? '\n' : ' ');
    }
    return true;
}
