// Network → JSON, in canonical form: the legacy keys where they suffice, and no key at its default.
#ifndef TW_FORMATS_NAM_SERIALIZE_H
#define TW_FORMATS_NAM_SERIALIZE_H

#include "model/network.h"
#include "json/build.h"

/// Returns `architecture`, `config` and any `sample_rate`, nested networks included. `head_scale` is the last weight,
/// or 1 if the network has no weights yet.
json_object *tw_serialize_network(bool *failed, const tw_network *network);

/// Replaces the known keys of a layer array's `object` with those of `array`. Unknown keys stay.
void tw_serialize_array(bool *failed, json_object *object, const tw_layer_array *array);

/// Whether an array can be written with only `kernel_size`, `head_size`, `head_bias`, `gated` and an activation's name.
bool tw_array_is_legacy(const tw_layer_array *array);

/// Whether `object` has a key, or a kind of value, that those do not.
bool tw_array_has_newer_keys(const json_object *object);

/// Whether an activation's name says all there is to it.
bool tw_activation_is_default(const tw_activation *activation);

#endif
