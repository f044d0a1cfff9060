# The rules and perft, compiled once for each vector path.
HOT_SOURCES += $(addprefix src/game/,combat.c makemove.c movegen.c network.c) \
	$(addprefix src/perft/,bulk.c survey.c walk.c)

# It needs the search, which most programs do without.
LIBRARY_ONLY := src/library/net.c

src/record/picture/svg.c_EMBEDS := src/record/picture/symbols.svg
