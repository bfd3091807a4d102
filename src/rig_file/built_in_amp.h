// The amp that TW_BUILT_IN_AMP names. Saved rigs depend on its sound, so it must never change.
#ifndef TW_RIG_FILE_BUILT_IN_AMP_H
#define TW_RIG_FILE_BUILT_IN_AMP_H

#include <tonewright/model.h>

/// On success the caller owns `*model`.
tw_status tw_built_in_amp_create(tw_model **model, tw_error *error);

#endif
