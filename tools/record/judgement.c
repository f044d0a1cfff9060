#include "tools/record/judgement.h"

enum { DUBIOUS_LOSS = 50, MISTAKE_LOSS = 100, BLUNDER_LOSS = 200 };

TurnNote judgement_before_reply(TurnNote reply) {
    bool winning = reply.score_kind == SCORE_MATE && reply.score <= 0;
    reply.score = winning - reply.score;
    return reply;
}

int judgement_value(TurnNote score) {
    if (score.score_kind == SCORE_MATE)
        return score.score > 0 ? DECISIVE_VALUE : -DECISIVE_VALUE;
    return int_clamp(score.score, -DECISIVE_VALUE, DECISIVE_VALUE);
}

static bool is_mate(TurnNote score, int turns) {
    return score.score_kind == SCORE_MATE && score.score == turns;
}

int judgement_glyph(TurnNote best, TurnNote played) {
    int loss = judgement_value(best) - judgement_value(played);
    if (loss >= BLUNDER_LOSS)
        return GLYPH_BLUNDER;
    if (loss >= MISTAKE_LOSS || (is_mate(best, 1) && !is_mate(played, 1)))
        return GLYPH_MISTAKE;
    return loss >= DUBIOUS_LOSS ? GLYPH_DUBIOUS : 0;
}
