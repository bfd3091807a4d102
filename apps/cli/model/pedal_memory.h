// What `info --memory` adds: the flash and RAM that one size of a model takes in a pedal.
#ifndef TW_CLI_MODEL_PEDAL_MEMORY_H
#define TW_CLI_MODEL_PEDAL_MEMORY_H

#include <json.h>
#include <tonewright/tonewright.h>

/// Each is for the size that `quality` selects, of a model that was loaded from the file `name`.
void print_pedal_memory(const tw_model *model, const char *name, double quality);
void add_pedal_memory_json(json_object *size, const tw_model *model, const char *name, double quality);

#endif
