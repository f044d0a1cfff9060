HOT_SOURCES += tools/train/backprop.c
tools/train/trials.c_EMBEDS := data/book.txt
# Or else a loop with a square root is not vectorized.
$(BUILD)/obj/tools/train/adam.o: LANGUAGE += -fno-math-errno
