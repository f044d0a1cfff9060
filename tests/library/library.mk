include src/library/library.mk
