// Loading and saving model files, for every command. Each function that can fail prints why.
#ifndef TW_CLI_MODEL_MODELS_H
#define TW_CLI_MODEL_MODELS_H

#include "cli/files/output.h"

#include <tonewright/tonewright.h>

/// The command line's name for each tw_format and each tw_layout. Both lists end with NULL.
extern const char *const format_names[];
extern const char *const layout_names[];

typedef struct loading {
    bool strict;
    bool quiet;      ///< Drops warnings.
    tw_error *error; ///< If not NULL, it gets the error that was printed.
} loading;

/// The caller frees the result, if it is not NULL.
tw_model *load_model(const char *name, loading how);

/// The rate that the model states, or else the one that it was most likely made for.
double playing_rate(const tw_model *model);

tw_model_info info_of(const tw_model *model);

/// Writes `model`, which came from `source`, to `to`: as safetensors if there are no `options`.
tw_status save_model(const tw_model *model, const char *source, destination to, const tw_write_options *options);

#endif
