#include "tools/record/judgement.h"

enum { DUBIOUS_LOSS = 50, MISTAKE_LOSS = 100, BLUNDER_LOSS = 200 };

PgnNote judgement_before_reply(PgnNote reply) {
    bool winning = reply.score_kind == PGN_MATE && reply.score <= 0;
    reply.score = winning - reply.score;
    return reply;
}

int judgement_value(PgnNote score) {
    if (score.score_kind == PGN_MATE)
        return score.score > 0 ? DECISIVE_VALUE : -DECISIVE_VALUE;
    return int_clamp(score.score, -DECISIVE_VALUE, DECISIVE_VALUE);
}

static bool is_mate(PgnNote score, int turns) {
    return score.score_kind == PGN_MATE && score.score == turns;
}

int judgement_glyph(PgnNote best, PgnNote played) {
    int loss = judgement_value(best) - judgement_value(played);
    if (loss >= BLUNDER_LOSS)
        return GLYPH_BLUNDER;
    if (loss >= MISTAKE_LOSS || (is_mate(best, 1) && !is_mate(played, 1)))
        return GLYPH_MISTAKE;
    return loss >= DUBIOUS_LOSS ? GLYPH_DUBIOUS : 0;
}
