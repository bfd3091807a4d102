// Writing a model with the edits of --set, one of which has to play the model: loudness=measured.
#ifndef TW_CLI_MODEL_EDITS_H
#define TW_CLI_MODEL_EDITS_H

#include <tonewright/convert.h>

/// Like tw_model_write(), but `options->set` may also hold "loudness=measured".
tw_status write_edited_model(const tw_model *model, const tw_write_options *options, tw_write_fn write,
                             void *destination, tw_error *error);

#endif
