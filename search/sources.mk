# The parts of the search that are compiled once for each vector path.
HOT_SOURCES += $(addprefix search/,root.c root_mates.c search.c) \
	$(addprefix search/turns/,anneal.c history.c leaves.c mutate.c score_turn.c turn_picker.c) \
	$(addprefix search/eval/,distances.c evaluate.c features.c move_features.c policy.c) \
	$(addprefix search/eval/,pressure.c routes.c static_score.c terrain_cache.c threats.c) \
	$(filter-out %/reach.c,$(wildcard search/tactics/*.c))

search/eval/net.c_EMBEDS := data/marengo.net
