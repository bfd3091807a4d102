// Loading a model from bytes, in whichever formats the library was built with.
#ifndef TW_FORMATS_BINARY_LOAD_H
#define TW_FORMATS_BINARY_LOAD_H

#include "formats/binary/reader.h"

/// Like tw_model_load_memory(). Only if it `may_be_namb` does a file of an unknown kind get that format's error code.
tw_status tw_model_load(tw_bytes file, bool may_be_namb, const tw_load_options *options, tw_model **model,
                        tw_error *error);

/// Tells the file's format, and fills a valid model from it. The full library and the core each have their own.
tw_status tw_read_any_format(const tw_reader *reader, tw_bytes file, bool may_be_namb, tw_model *model);

#endif
