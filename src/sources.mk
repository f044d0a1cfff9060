# The rules and perft, compiled once for each vector path.
HOT_SOURCES += $(addprefix src/game/,combat.c makemove.c movegen.c network.c) \
	$(addprefix src/perft/,bulk.c survey.c walk.c)

# Bulk perft was slower with AVX-512 than without. Playing an action is faster with it.
NARROW_SOURCES := game/combat game/movegen perft/bulk perft/survey
$(NARROW_SOURCES:%=$(BUILD)/obj/src/%.avx512.o): \
	avx512_FLAGS := $(filter-out -mavx512%,$(avx512_FLAGS))

# It needs the search, which most programs do without.
LIBRARY_ONLY := src/library/net.c

src/record/picture/svg.c_EMBEDS := src/record/picture/symbols.svg
