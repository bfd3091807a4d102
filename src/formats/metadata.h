// The keys of `metadata` that have a meaning, and so a type.
#ifndef TW_FORMATS_METADATA_H
#define TW_FORMATS_METADATA_H

#include "model/network.h"
#include "json/build.h"

/// Returns a level or the loudness from a model's JSON, or NaN if it has no usable one.
double tw_metadata_number(const json_object *root, const char *key);

/// The levels in a model's JSON.
tw_levels tw_metadata_levels(const json_object *root);

/// Returns a model's metadata object, which it adds if the model has none.
json_object *tw_metadata_object(bool *failed, json_object *root);

/// Makes each known key of the wrong type null, with a warning, since other readers refuse the file for it.
void tw_metadata_fix_types(bool *failed, json_object *root, const tw_warnings *warnings);

/// Applies one "KEY=VALUE" of tw_write_options.set.
tw_status tw_metadata_set(bool *failed, json_object *root, const char *assignment, const tw_warnings *warnings,
                          tw_error *error);

#endif
