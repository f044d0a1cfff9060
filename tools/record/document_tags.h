/* Between a KFEN document's metadata and a record's tags. Both fail only for lack of memory. */
#pragma once

#include "src/format/document_metadata.h"
#include "src/format/tree.h"

bool tags_from_metadata(Tree *tree, const Metadata *metadata);
bool tags_to_metadata(const Tree *tree, Metadata *metadata);

/* Whether a document holds what a tag of this name says. */
bool tag_fits_document(const char *name);
