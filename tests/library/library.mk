library_UNDER_TEST := search src
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/library/test_*.c)): $(call objects,$(LIBRARY_ONLY))
