# The programs of tests/slow/emulated.sh. run_cases links no library, so it is easy to cross-compile.

$(BUILD)/emulated/write_cases: \
		$(call objects,tests/slow/emulated/write_cases.c protocol/jobs/bench_positions.c) \
		$(call library,src)
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/emulated/run_cases: $(call objects,tests/slow/emulated/run_cases.c src/platform/posix/memory.c src/platform/clock.c) \
		$(call library,search src/game src/perft src/simd)
	@mkdir -p $(@D)
	$(LINK) $^ -lm -o $@
