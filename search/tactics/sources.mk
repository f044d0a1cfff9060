HOT_SOURCES += $(addprefix search/tactics/,approaches.c capture_search.c line_cuts.c make_turn.c \
	parries.c raid_score.c raid_turns.c raids.c reconnect.c solver.c threats.c wins.c)
