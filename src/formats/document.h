// A model's document: the JSON that it was read from, without the weights. The network says how it sounds, and the
// document keeps all the rest, so that writing loses nothing.
#ifndef TW_FORMATS_DOCUMENT_H
#define TW_FORMATS_DOCUMENT_H

#include "model/model.h"
#include "json/build.h"

/// The limits on a document, which is kept in memory and copied by each writer.
enum { TW_MAX_DOCUMENT_BYTES = 16 << 20, TW_MAX_DOCUMENT_VALUES = 200000 };

/// Stores `root`, which it empties of weights, as the document of a valid model, and fills the model's info from it.
tw_status tw_document_store(tw_model *model, json_object *root, tw_error *error);

/// The same for a valid model that came with no JSON: its document is made from its network.
tw_status tw_document_derive(tw_model *model, tw_error *error);

/// Checks the limits on a document, which has no weights in it.
tw_status tw_document_check_limits(json_object *root, tw_error *error);

/// Returns the document as standard JSON, with null for known metadata of the wrong type. The caller releases it.
json_object *tw_document_open(bool *failed, const tw_model *model, const tw_warnings *warnings);

/// The part of `root` that describes tw_nested(network, index).
json_object *tw_document_nested(const json_object *root, const tw_network *network, size_t index);

#endif
