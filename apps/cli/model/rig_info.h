// What `info` says of rig files. A rig with a missing file is still described, but the result is false.
#ifndef TW_CLI_MODEL_RIG_INFO_H
#define TW_CLI_MODEL_RIG_INFO_H

#include <json.h>
#include <stdbool.h>

/// Adds an object to `rows`, or prints the rig if that is NULL.
bool describe_rig(const char *name, json_object *rows);

bool print_rig_table(char *const *names, size_t count);

#endif
