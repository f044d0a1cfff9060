HOT_SOURCES += $(addprefix search/tactics/,approaches.c capture_search.c line_cuts.c reconnect.c \
	solver.c threats.c)
