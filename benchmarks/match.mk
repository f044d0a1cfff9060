$(BUILD)/obj/benchmarks/match.o: | $(BUILD)/tests/fake-engine
