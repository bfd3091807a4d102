// What `info` says of an amp model that was loaded from the file `name`.
#ifndef TW_CLI_MODEL_MODEL_INFO_H
#define TW_CLI_MODEL_MODEL_INFO_H

#include <json.h>
#include <tonewright/tonewright.h>

/// `with_memory` adds what each size needs in a pedal.
void print_model(const tw_model *model, const char *name, bool with_memory);

/// Zero-initialise it. Rows are collected before printing, because the longest shape decides a column's width.
typedef struct model_table {
    struct model_row *rows;
    size_t count;
} model_table;

/// `name` must last as long as the table.
void add_model_row(model_table *table, const tw_model *model, const char *name);

/// Prints nothing if there are no rows. It frees them.
void finish_model_table(model_table table);

void add_model_json(json_object *rows, const tw_model *model, const char *name, bool with_memory);

#endif
