// Loading a model for a caller that also wants the file's bytes, which a pipe gives only once.
#ifndef TW_FORMATS_LOAD_H
#define TW_FORMATS_LOAD_H

#include "os/file.h"

#include <tonewright/model.h>

/// Like tw_model_load_file(). The caller unmaps `*file`, even after a failure.
tw_status tw_model_load_keeping_file(const char *path, const tw_load_options *options, tw_file_contents *file,
                                     tw_model **model, tw_error *error);

#endif
