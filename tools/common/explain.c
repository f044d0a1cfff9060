#include "tools/common/explain.h"

#include "src/notation/notation.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ARSENAL_WORTH = 2, NAMED_SQUARES = 4, SUPPORT_RANGE = 3, LARGE_CUT = 3 };

/* A unit or an arsenal that a line destroys. */
typedef struct {
    Side owner;
    bool is_arsenal;
    UnitKind kind;
    Square origin;   /* where it stood at the line's start, which tells it from all others */
    Square standing; /* after the line's first turn */
    Square square;   /* where it is destroyed */
    int turn;        /* of the line, from 0 */
    int first, last; /* the actions of that turn, up to the one that destroys it */
} Loss;

typedef struct {
    int count;
    Loss items[MAX_LINE_TURNS + 1]; /* a turn destroys one thing at most */
} Losses;

static Position position_after(const Position *start, const PlayLine *line, int count) {
    Position position = *start;
    for (int index = 0; index < count; index++)
        position_play(&position, line->actions[index]);
    return position;
}

/* How many actions the line's first turns have. */
static int length_of_turns(const Position *start, const PlayLine *line, int turns) {
    Position position = *start;
    int count = 0;
    while (count < line->count && position.turn.number < start->turn.number + turns)
        position_play(&position, line->actions[count++]);
    return count;
}

/* Where the unit that is on `square` after `end` actions was after `begin` of them. */
static Square trace_back(const PlayLine *line, Square square, int end, int begin) {
    for (int index = end - 1; index >= begin; index--)
        if (line->actions[index].kind == ACTION_MOVE && line->actions[index].to == square)
            square = line->actions[index].from;
    return square;
}

static Losses find_losses(const Position *start, const PlayLine *line, int turns) {
    Losses losses = {0};
    Position now = *start;
    int first_turn = length_of_turns(start, line, 1);
    int length = length_of_turns(start, line, turns);
    for (int index = 0, first = 0; index < length; index++) {
        Action action = line->actions[index];
        ActionEffect effect = position_effect(&now, action);
        int64_t number = now.turn.number;
        Loss loss = {.owner = side_other(effect.side),
                     .is_arsenal = effect.kind == EFFECT_ARSENAL,
                     .origin = action.to,
                     .standing = action.to,
                     .square = action.to,
                     .turn = (int)(number - start->turn.number),
                     .first = first,
                     .last = index};
        UnitInfo unit;
        bool falls = effect.removed != NO_SQUARE && position_unit_at(&now, effect.removed, &unit);
        if (falls) {
            loss.kind = unit.kind;
            loss.origin = trace_back(line, unit.square, index, 0);
            loss.standing = trace_back(line, unit.square, index, first_turn);
        }
        if ((falls || loss.is_arsenal) && losses.count <= MAX_LINE_TURNS)
            losses.items[losses.count++] = loss;
        position_play(&now, action);
        first = now.turn.number == number ? first : index + 1;
    }
    return losses;
}

static int balance_of(const Losses *losses, Side side) {
    int balance = 0;
    for (const Loss *loss = losses->items; loss < losses->items + losses->count; loss++)
        balance += (loss->owner == side ? -1 : 1) * (loss->is_arsenal ? ARSENAL_WORTH : 1);
    return balance;
}

int explain_material(const Position *start, const PlayLine *line, int turns) {
    Losses losses = find_losses(start, line, turns);
    return balance_of(&losses, start->turn.side);
}

static void write_unit(Text *text, UnitKind kind, Square square) {
    text_printf(text, "the %s on %s", unit_words(kind), notation_square(square).text);
}

/* The unit on the square, or else the arsenal. */
static void write_occupant(Text *text, const Position *position, Square square) {
    UnitInfo unit;
    if (position_unit_at(position, square, &unit))
        write_unit(text, unit.kind, square);
    else
        text_printf(text, "the arsenal on %s", notation_square(square).text);
}

static void write_victim(Text *text, const Loss *loss) {
    if (loss->is_arsenal)
        text_printf(text, "the arsenal on %s", notation_square(loss->square).text);
    else
        write_unit(text, loss->kind, loss->standing);
}

static void write_turn_of(Text *text, const PlayLine *line, const Loss *loss) {
    int count = loss->last - loss->first + 1;
    notation_write_actions(text, line->actions + loss->first, (size_t)count, ',');
}

static bool ray_crosses(Ray ray, Square square) {
    for (int step = 1; step <= ray.length; step++)
        if (ray.from + step * direction_step(ray.direction) == square)
            return true;
    return false;
}

static void write_ray(Text *text, const Position *position, Side side, Ray ray) {
    bool arsenal = position_terrain(position, ray.from) == terrain_arsenal(side);
    text_printf(text, "the line from the %s on %s ", arsenal ? "arsenal" : "relay",
                notation_square(ray.from).text);
    if (!direction_rows(ray.direction))
        text_printf(text, "along row %c", 'A' + square_row(ray.from));
    else if (!direction_columns(ray.direction))
        text_printf(text, "along column %d", square_column(ray.from) + 1);
    else
        text_printf(text, "along the diagonal to %s", notation_square(ray.to).text);
}

/* The side's line that an action takes from the units in `cut`, which are named by where they stand
 * before it. It is one through the square that the action takes or leaves if there is any such. */
static bool find_cut_ray(const Position *position, Side side, Action action, const Bitboard *cut,
                         Ray *found) {
    Ray rays[MAX_RAYS];
    int count = position_rays(position, side, rays);
    bool own = position->turn.side == side;
    Square pivot = own && action.kind == ACTION_MOVE ? action.from : action.to;
    int best = 0;
    for (const Ray *ray = rays; ray < rays + count; ray++) {
        bool feeds = false;
        FOR_EACH_SQUARE (square, cut)
            feeds |= ray_crosses(*ray, square);
        int merit = feeds + 2 * (ray_crosses(*ray, pivot) || (feeds && ray->from == pivot));
        if (merit > best) {
            best = merit;
            *found = *ray;
        }
    }
    return best;
}

/* The side's units that are offline after `end` actions, and that one action took offline. */
typedef struct {
    int index; /* of the action */
    int count;
    Bitboard before, standing; /* the units before the action, and after the line's first turn */
    bool has_victim, near_victim;
} Cut;

static bool may_support(Square from, Square to) {
    int rows = abs(square_row(from) - square_row(to));
    int columns = abs(square_column(from) - square_column(to));
    return (!rows || !columns || rows == columns) && square_distance(from, to) <= SUPPORT_RANGE;
}

static Cut cut_by(const Position *start, const PlayLine *line, int index, int end, Square victim) {
    Position then = position_after(start, line, index);
    Position last = position_after(start, line, end);
    Bitboard offline = position_offline(&last);
    ActionEffect effect = position_effect(&then, line->actions[index]);
    int first_turn = length_of_turns(start, line, 1);
    Cut cut = {.index = index};
    FOR_EACH_SQUARE (square, &offline) {
        if (!position_holds(&last, start->turn.side, square) ||
            !bitboard_has(&effect.went_offline, trace_back(line, square, end, index + 1)))
            continue;
        cut.count++;
        cut.has_victim |= square == victim;
        cut.near_victim |= victim != NO_SQUARE && may_support(square, victim);
        bitboard_add(&cut.before, trace_back(line, square, end, index));
        bitboard_add(&cut.standing, trace_back(line, square, end, first_turn));
    }
    return cut;
}

/* The action that cuts off the victim, or else the most units. Its count is 0 if there is none. */
static Cut find_cut(const Position *start, const PlayLine *line, int end, Square victim) {
    Cut worst = {0};
    for (int index = 0; index < end; index++) {
        Cut cut = cut_by(start, line, index, end, victim);
        if (cut.has_victim || (!worst.has_victim && cut.count > worst.count))
            worst = cut;
    }
    return worst;
}

static void write_cut(Text *text, const Position *start, const PlayLine *line, const Cut *cut) {
    Side side = start->turn.side;
    Position then = position_after(start, line, cut->index);
    Action action = line->actions[cut->index];
    bool own = then.turn.side == side && action.kind == ACTION_MOVE;
    ActionEffect effect = position_effect(&then, action);
    UnitInfo fallen = {0};
    if (effect.removed != NO_SQUARE)
        position_unit_at(&then, effect.removed, &fallen);
    Ray ray = {0};
    text_printf(text, "%s's %s ", side_title(then.turn.side), notation_action(action).text);
    if (effect.kind == EFFECT_ARSENAL || unit_is_relay(fallen.kind)) {
        text_append(text, "cuts all lines from ");
        text_append(text, notation_square(action.to).text);
    } else if (find_cut_ray(&then, side, action, &cut->before, &ray)) {
        text_append(text, own ? "gives up " : "cuts ");
        write_ray(text, &then, side, ray);
    } else {
        text_append(text, "breaks the contact with the line");
    }
    text_append(text, ", which leaves ");
    int named = 0;
    FOR_EACH_SQUARE (square, &cut->standing) {
        if (++named > NAMED_SQUARES)
            break;
        const char *gap = named == cut->count ? " and " : ", ";
        text_printf(text, "%s%s", named > 1 ? gap : "", notation_square(square).text);
    }
    if (cut->count > NAMED_SQUARES)
        text_printf(text, " and %d more", cut->count - NAMED_SQUARES);
    text_append(text, " offline. ");
}

static void write_loss(Text *text, const Position *start, const PlayLine *line, const Loss *loss) {
    Position before = position_after(start, line, loss->last);
    Position after = position_after(start, line, loss->last + 1);
    text_append(text, loss->turn == 1 ? "This loses " : "This leads to the loss of ");
    write_victim(text, loss);
    if (outcome_is_win(after.outcome) && after.outcome.winner != loss->owner)
        text_append(text, ", and the game");
    text_printf(text, ": in turn %" PRId64 " %s plays ", before.turn.number,
                side_title(before.turn.side));
    write_turn_of(text, line, loss);
    if (!loss->is_arsenal) {
        CombatReport combat = position_combat(&before, loss->square);
        text_printf(text, ", an attack of %d against %d%s", combat.attack, combat.defense,
                    combat.result == EFFECT_RETREAT ? " from which it cannot retreat" : "");
    }
    text_append(text, ". ");
    /* First a cut that prepares the blow; then one that the blow makes. */
    Cut cut = find_cut(start, line, loss->last, loss->square);
    if (loss->is_arsenal || (!cut.near_victim && cut.count < LARGE_CUT))
        cut = cut_by(start, line, loss->last, loss->last + 1, NO_SQUARE);
    if (cut.count && !outcome_is_over(after.outcome))
        write_cut(text, start, line, &cut);
}

static bool is_lost_by(const Losses *losses, const Loss *loss, int turn) {
    for (const Loss *other = losses->items; other < losses->items + losses->count; other++)
        if (other->origin == loss->origin && other->is_arsenal == loss->is_arsenal &&
            other->turn <= turn)
            return true;
    return false;
}

/* The mover's first loss that the best line does not have too. A later one counts only if the line
 * does not win it back. */
static const Loss *find_own_loss(const Losses *played, const Losses *best, Side side) {
    bool behind = balance_of(played, side) < balance_of(best, side);
    for (const Loss *loss = played->items; loss < played->items + played->count; loss++)
        if (loss->owner == side && !is_lost_by(best, loss, loss->turn) &&
            (loss->turn == 1 || behind))
            return loss;
    return NULL;
}

/* What else the reply could take. */
static void write_hanging(Text *text, const Position *after, const Bitboard *hanging,
                          const Loss *named) {
    int count = 0;
    FOR_EACH_SQUARE (square, hanging) {
        if ((named && square == named->standing) || count == NAMED_SQUARES)
            continue;
        if (count++)
            text_append(text, " or ");
        else
            text_printf(text, "%s could %stake ", side_title(after->turn.side),
                        named ? "also " : "");
        write_occupant(text, after, square);
    }
    text_append(text, count ? ". " : "");
}

void explain_mistake(Text *text, const Position *start, const PlayLine *played,
                     const PlayLine *best, const Bitboard *hanging) {
    Side side = start->turn.side;
    Losses losses = find_losses(start, played, MAX_LINE_TURNS);
    Losses unavoidable = find_losses(start, best, MAX_LINE_TURNS);
    const Loss *loss = find_own_loss(&losses, &unavoidable, side);
    if (loss) {
        write_loss(text, start, played, loss);
    } else {
        Cut cut = find_cut(start, played, length_of_turns(start, played, 2), NO_SQUARE);
        if (cut.count > find_cut(start, best, length_of_turns(start, best, 2), NO_SQUARE).count)
            write_cut(text, start, played, &cut);
    }
    Position after = position_after(start, played, length_of_turns(start, played, 1));
    if (after.turn.side != side)
        write_hanging(text, &after, hanging, loss);
}

void explain_missed_gain(Text *text, const Position *start, const PlayLine *played,
                         const PlayLine *best) {
    Losses taken = find_losses(start, played, 1);
    Losses missed = find_losses(start, best, 1);
    if (!missed.count || is_lost_by(&taken, missed.items, 0))
        return;
    Position after = position_after(start, best, missed.items->last + 1);
    text_printf(text, "%s could have %s ", side_title(start->turn.side),
                outcome_is_win(after.outcome) ? "won by taking" : "taken");
    write_victim(text, missed.items);
    text_append(text, " with ");
    write_turn_of(text, best, missed.items);
    text_append(text, ". ");
}
