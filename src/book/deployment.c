#include "src/book/deployment.h"

#include "src/notation/kfen.h"
#include "src/notation/notation.h"

/* A test holds these equal to data/deployments.txt, which credits their sources. */
static const struct {
    const char *name, *board;
} DEPLOYMENTS[] = {
    {"pykrieg", "_________________________/"
                "_______f______A__________/"
                "_________mmmm____________/"
                "__R____A_m_______________/"
                "_________m_______________/"
                "____X____(I)_______________/"
                "__CC_IIKIm_______________/"
                "__CCIWIIIm__________f____/"
                "_____I___m__f____________/"
                "_________________________/"
                "______________iiikc______/"
                "______________iiicc______/"
                "__f___________iiic_______/"
                "___________mmmmmx________/"
                "_______________(w)______r__/"
                "_______________m_________/"
                "_______________m_________/"
                "_______________m_________/"
                "_________________________/"
                "__a___________________a__"},
    {"book-1987", "_________________________/"
                  "_______f______A__________/"
                  "_________mmmm____________/"
                  "__R____A_m_______________/"
                  "_________m_______________/"
                  "____X____(I)_______________/"
                  "__CC_IIKIm_______________/"
                  "__CCIWIIIm__________f____/"
                  "_____I___m__f____________/"
                  "_________________________/"
                  "______________iiikc______/"
                  "______________[i]iicc______/"
                  "__f___________iiic_______/"
                  "__________mmmmmmx________/"
                  "_______________(w)______[r]__/"
                  "_______________m_________/"
                  "_______________m_________/"
                  "_______________m_________/"
                  "_________________________/"
                  "__a___________________a__"},
    {"pump-house", "_________________________/"
                   "_______f______A__________/"
                   "_________mmmm____________/"
                   "_______A_m_______________/"
                   "_________mI______________/"
                   "_________(I)K______________/"
                   "_________mRI_____________/"
                   "___XCCI_Im__________f____/"
                   "____CW_I_m__f____________/"
                   "____C_III________________/"
                   "_________________________/"
                   "______________f__________/"
                   "__f_________________ccc__/"
                   "__________mmmmmmikiiwcx__/"
                   "_______________(i)_riii_[i]__/"
                   "_______________m____i____/"
                   "_______________m_________/"
                   "_______________m_________/"
                   "_________________________/"
                   "__a___________________a__"},
    {"rio-de-janeiro", "_________________________/"
                       "_______f______A__________/"
                       "_________mmmm____________/"
                       "_______A_m_______________/"
                       "_________m_______________/"
                       "______CXI(I)_______________/"
                       "_____WCI_m_________IRC___/"
                       "_________m__II_____I[K]C___/"
                       "_________m__[I]I___________/"
                       "_________________________/"
                       "_________________________/"
                       "_____________i[i]_____iiwc_/"
                       "__[i]ik__________i_____i_c_/"
                       "__cc______mmmmmm_________/"
                       "__x____________(i)_r____f__/"
                       "_______________m_________/"
                       "_______________m_________/"
                       "_______________m_________/"
                       "_________________________/"
                       "__a___________________a__"},
    {"marengo", "_________________________/"
                "_______f______A__________/"
                "_________mmmm____________/"
                "_______A_m_______________/"
                "_________m_______________/"
                "_____R___(I)________X______/"
                "_________m_______________/"
                "__CCKI___m__________[W]ICC_/"
                "___III___m__f______III___/"
                "_________________________/"
                "_________________________/"
                "______________[i]__________/"
                "__[i]i_____________________/"
                "___k______mmmmmmi________/"
                "_______i_______p_r____[i]__/"
                "______x________m_________/"
                "_______________m_________/"
                "__________ii___m_________/"
                "_________cci_____________/"
                "__a______cwc__________a__"},
    {"austerlitz", "_________________________/"
                   "_______f______A__________/"
                   "_________mmmm____________/"
                   "_______A_m_______________/"
                   "_________m_______________/"
                   "_________p_______________/"
                   "_____C_X_m_______________/"
                   "______I__m__________[R]I___/"
                   "_____I_K_m__[I]I______IICW_/"
                   "____________________IICC_/"
                   "_________________________/"
                   "______________[k]__________/"
                   "__[i]i_________i_i_________/"
                   "___c______mmmmmm_______i_/"
                   "__r____x__ii___p______[i]__/"
                   "_________wci___m_________/"
                   "__________cc___m_________/"
                   "_______________m_________/"
                   "_________________________/"
                   "__a___________________a__"},
};

int deployment_count(void) {
    return sizeof DEPLOYMENTS / sizeof *DEPLOYMENTS;
}

const char *deployment_name(int index) {
    return DEPLOYMENTS[index].name;
}

int deployment_find(const char *name) {
    for (int index = 0; index < deployment_count(); index++)
        if (span_is(span_of(name), DEPLOYMENTS[index].name))
            return index;
    return -1;
}

void deployment_setup(int index, Setup *setup) {
    Error error;
    /* These boards are valid, so only a lack of memory stops the reader. */
    if (!kfen_read_rows(span_of(DEPLOYMENTS[index].board), rules_of_preset(PRESET_STANDARD), setup,
                        &error))
        abort();
}

int deployment_of_startpos(Preset preset) {
    return deployment_find(preset == PRESET_PYKRIEG ? "pykrieg" : "book-1987");
}

int deployment_choose(Random *random) {
    int index = random_below(random, deployment_count() - 1);
    return index + (index >= deployment_of_startpos(PRESET_PYKRIEG));
}

Game *deployment_start_game(RuleChoice rules) {
    Setup setup;
    deployment_setup(deployment_of_startpos(rules.preset), &setup);
    return game_create(&setup, rules_of_choice(rules));
}

UnitKind deployment_kind(int index) {
    static const uint8_t kinds[ARMY_UNITS] = {
        RELAY,    SWIFT_RELAY, CANNON,   SWIFT_CANNON, INFANTRY, INFANTRY,
        INFANTRY, INFANTRY,    INFANTRY, INFANTRY,     INFANTRY, INFANTRY,
        INFANTRY, CAVALRY,     CAVALRY,  CAVALRY,      CAVALRY};
    return kinds[index];
}

int deployment_count_of(UnitKind kind) {
    int count = 0;
    for (int index = 0; index < ARMY_UNITS; index++)
        count += deployment_kind(index) == kind;
    return count;
}

static bool check_kinds(const UnitInfo units[], int count, Error *error) {
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++) {
        int wanted = deployment_count_of(kind);
        int placed = 0;
        for (int index = 0; index < count; index++)
            placed += units[index].kind == kind;
        if (placed != wanted)
            return error_set(error, "an army has %d %s, not %d", wanted, unit_type(kind)->name,
                             placed);
    }
    return true;
}

bool deployment_check(const Setup *map, const Setup *army, Side side, Rules rules, Error *error) {
    for (Square square = 0; square < (Square)SQUARES; square++)
        if (army->cells[square].terrain != map->cells[square].terrain)
            return error_set(error, "the terrain on %s is not the map's",
                             notation_square(square).text);
    Map tables;
    Position position;
    position_init(&position, &tables, army, rules);
    UnitInfo units[SIDES * MAX_UNITS];
    int count = position_units(&position, units);
    for (const UnitInfo *unit = units; unit < units + count; unit++) {
        const char *fault = unit->side != side ? "is the other side's"
                            : !deployment_is_at_home(side, unit->square)
                                ? "is in the other side's half"
                            : !unit->online ? "is offline"
                                            : NULL;
        if (fault)
            return error_set(error, "the unit on %s %s", notation_square(unit->square).text, fault);
    }
    return check_kinds(units, count, error);
}

Setup deployment_join(const Setup *north, const Setup *south) {
    Setup setup = *north;
    memcpy(&setup.cells[SQUARES / 2], &south->cells[SQUARES / 2], sizeof setup.cells / 2);
    setup.turn = turn_state_begin(NORTH, 1);
    return setup;
}
