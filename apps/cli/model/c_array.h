// Writing a binary model as C source, for firmware to keep in flash.
#ifndef TW_CLI_MODEL_C_ARRAY_H
#define TW_CLI_MODEL_C_ARRAY_H

#include "cli/files/output.h"

#include <tonewright/tonewright.h>

/// Whether the file is named as C or C++ source.
bool has_source_extension(const char *path);

bool is_c_identifier(const char *name);

/// The array's name for the file `path`, such as "amp_namb" for "amp.h". The caller frees it.
char *array_name_for(const char *path);

/// Like save_model(). The array is static, except in a .c or .cpp file, which also defines NAME_size.
tw_status save_model_as_array(const tw_model *model, const char *source, destination to,
                              const tw_write_options *options, const char *name);

#endif
