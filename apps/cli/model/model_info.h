// What `info` says of an amp model that was loaded from the file `name`.
#ifndef TW_CLI_MODEL_MODEL_INFO_H
#define TW_CLI_MODEL_MODEL_INFO_H

#include <json.h>
#include <tonewright/tonewright.h>

void print_model(const tw_model *model, const char *name);

/// The `first` row of a table comes with the headings.
void print_model_row(const tw_model *model, const char *name, bool first);

void add_model_json(json_object *rows, const tw_model *model, const char *name);

#endif
