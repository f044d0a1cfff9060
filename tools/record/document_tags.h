/* Between a KFEN document's metadata and a record's tags. Both fail only for lack of memory. */
#pragma once

#include "src/record/document/document_metadata.h"
#include "src/record/record.h"

bool tags_from_metadata(GameRecord *tree, const Metadata *metadata);
bool tags_to_metadata(const GameRecord *tree, Metadata *metadata);

/* Whether a document holds what a tag of this name says. */
bool tag_fits_document(const char *name);
