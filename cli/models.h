// Finding, loading and saving model files, for every command. Each function that can fail prints why.
#ifndef TW_CLI_MODELS_H
#define TW_CLI_MODELS_H

#include <tonewright/tonewright.h>

/// By tw_format and by tw_layout, as the command line spells them. Each ends with NULL.
extern const char *const format_names[];
extern const char *const layout_names[];

typedef struct loading {
    bool strict;
    bool quiet; ///< Drops warnings.
} loading;

/// Loads the file `name`, or the model in `text` if that is not NULL. The caller frees the result, if it is not NULL.
tw_model *load_model(const char *name, const char *text, loading how);

tw_model_info info_of(const tw_model *model);

/// Writes `model`, which came from `source`, to `name`: as safetensors if there are no `options`.
tw_status save_model(const tw_model *model, const char *source, const char *name, const tw_write_options *options);

/// Whether `name` ends in `extension`, in either case.
bool has_extension(const char *name, const char *extension);

bool has_bank_extension(const char *name);

/// The format that a file's extension suggests, or -1.
int format_for_name(const char *name);

#endif
