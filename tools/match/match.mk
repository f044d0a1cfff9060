tools/match/files/openings.c_EMBEDS := data/book.txt
