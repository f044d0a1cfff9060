HOT_SOURCES += tools/train/backprop.c
