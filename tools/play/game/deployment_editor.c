#include "tools/play/game/deployment_editor.h"

#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/platform/memory.h"

static int count_left(const Setup *draft, UnitKind kind) {
    int left = deployment_count_of(kind);
    for (int square = 0; square < SQUARES; square++)
        left -= draft->cells[square].occupied && draft->cells[square].kind == kind;
    return left;
}

int editor_left(const DeploymentEditor *editor, UnitKind kind) {
    return count_left(&editor->drafts[editor->current], kind);
}

bool editor_is_complete(const DeploymentEditor *editor) {
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++)
        if (editor_left(editor, kind))
            return false;
    return true;
}

void editor_cycle_kind(DeploymentEditor *editor, int direction) {
    for (int tries = 0; tries < UNIT_KINDS; tries++) {
        editor->kind = (UnitKind)(((int)editor->kind + UNIT_KINDS + direction) % UNIT_KINDS);
        if (editor_left(editor, editor->kind))
            return;
    }
}

static void refresh(DeploymentEditor *editor) {
    position_init(&editor->view, &editor->map, &editor->drafts[editor->current], editor->rules);
    if (!editor_left(editor, editor->kind))
        editor_cycle_kind(editor, 1);
}

static void keep(DeploymentEditor *editor, const Setup *draft) {
    if (editor->current == EDITOR_HISTORY - 1)
        memmove(editor->drafts, editor->drafts + 1, editor->current-- * sizeof *draft);
    editor->newest = ++editor->current;
    editor->drafts[editor->current] = *draft;
    refresh(editor);
}

static Setup without_units(const Setup *setup) {
    Setup bare = *setup;
    for (int square = 0; square < SQUARES; square++)
        bare.cells[square] = (Cell){.terrain = setup->cells[square].terrain};
    return bare;
}

static void put(Setup *setup, Square square, Side side, UnitKind kind) {
    setup->cells[square] = (Cell){setup->cells[square].terrain, true, (uint8_t)side, (uint8_t)kind};
}

static const char *placement_refusal(const Setup *draft, Side side, Square square) {
    if (!deployment_is_at_home(side, square))
        return side == NORTH ? "is outside North's territory, rows A to J"
                             : "is outside South's territory, rows K to T";
    if (draft->cells[square].terrain == TERRAIN_MOUNTAIN)
        return "is a mountain";
    return draft->cells[square].occupied ? "is taken" : NULL;
}

static Square nearest_free(const Setup *draft, Side side, Square wanted) {
    Square best = NO_SQUARE;
    for (int index = 0; index < SQUARES; index++) {
        Square square = (Square)index;
        if (!placement_refusal(draft, side, square) &&
            (best == NO_SQUARE || square_distance(square, wanted) < square_distance(best, wanted)))
            best = square;
    }
    return best;
}

static void fill(Setup *draft, Side side, const Setup *model) {
    for (int square = 0; square < SQUARES; square++) {
        Cell cell = model->cells[square];
        if (cell.occupied && cell.side == side && count_left(draft, cell.kind))
            put(draft, nearest_free(draft, side, (Square)square), side, cell.kind);
    }
}

void editor_commit(DeploymentEditor *editor) {
    const Setup *draft = &editor->drafts[editor->current];
    for (int square = 0; square < SQUARES; square++)
        if (draft->cells[square].occupied)
            editor->hidden.cells[square] = draft->cells[square];
    editor->committed++;
    editor->side = side_other(editor->side);
    editor->kind = INFANTRY;
    editor->current = editor->newest = 0;
    editor->drafts[0] = without_units(&editor->hidden);
    refresh(editor);
}

DeploymentEditor *editor_create(const Setup *map, Rules rules, Side first) {
    DeploymentEditor *editor = memory_aligned(1, sizeof *editor);
    editor->rules = rules;
    editor->side = first;
    editor->drafts[0] = editor->hidden = without_units(map);
    refresh(editor);
    return editor;
}

bool editor_place(DeploymentEditor *editor, UnitKind kind, const Square *squares, int count,
                  Error *error) {
    Setup draft = editor->drafts[editor->current];
    for (int index = 0; index < count; index++) {
        const char *reason = placement_refusal(&draft, editor->side, squares[index]);
        if (reason)
            return error_set(error, "%s %s.", notation_square(squares[index]).text, reason);
        if (!count_left(&draft, kind))
            return error_set(error, "The army has only %d %s.", deployment_count_of(kind),
                             unit_words(kind));
        put(&draft, squares[index], editor->side, kind);
    }
    keep(editor, &draft);
    return true;
}

bool editor_remove(DeploymentEditor *editor, Square square, Error *error) {
    Setup draft = editor->drafts[editor->current];
    Cell cell = draft.cells[square];
    if (!cell.occupied)
        return error_set(error, "You have no unit on %s.", notation_square(square).text);
    draft.cells[square] = (Cell){.terrain = cell.terrain};
    editor->kind = cell.kind;
    keep(editor, &draft);
    return true;
}

void editor_clear(DeploymentEditor *editor) {
    Setup draft = without_units(&editor->hidden);
    editor->kind = INFANTRY;
    keep(editor, &draft);
}

void editor_fill(DeploymentEditor *editor, const Setup *models, int count) {
    Setup draft = editor_is_complete(editor) ? without_units(&editor->hidden)
                                             : editor->drafts[editor->current];
    for (int index = 0; index < count; index++)
        fill(&draft, editor->side, &models[index]);
    keep(editor, &draft);
}

bool editor_step(DeploymentEditor *editor, int steps) {
    int wanted = editor->current + steps;
    if (wanted < 0 || wanted > editor->newest)
        return false;
    editor->current = wanted;
    refresh(editor);
    return true;
}
