$(BUILD)/obj/tests/promises/test_promises.o: | $(PROGRAMS)
