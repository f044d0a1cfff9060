# The parts of the search that are compiled once for each vector path.
HOT_SOURCES += $(addprefix search/,alphabeta.c kernel_path.c root.c root_raids.c) \
	$(addprefix search/eval/,features.c move_features.c nnue.c policy.c terrain_cache.c) \
	$(addprefix search/turns/,anneal.c mutate.c score_turn.c turn_picker.c)

search/eval/net.c_EMBEDS := data/marengo.net

include search/tactics/sources.mk
