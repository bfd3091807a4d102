// Fitting the channels of a pedal and a model to those of a rig.
//
// Where the counts divide evenly, each model plays once for each group of neighbouring channels. Where they do not,
// and no count is above two, stereo is mixed down or mono is spread wherever that is needed.
#ifndef TW_RIG_CHANNELS_H
#define TW_RIG_CHANNELS_H

#include "base/error.h"

#include <tonewright/rig.h>

enum { TW_MOST_MODELS = 2 };

/// The models of an amp, in the order in which they play.
typedef struct tw_series {
    size_t count;
    struct tw_series_model {
        const tw_model *model;
        const char *name; ///< For messages.
        size_t inputs, outputs;
        size_t copies; ///< How many play side by side.
    } models[TW_MOST_MODELS];
} tw_series;

/// Copies `given`, which may be NULL, over the defaults in `options`, and drops a pedal that is off.
tw_status tw_amp_options_read(const tw_amp_options *given, tw_amp_options *options, tw_error *error);

tw_status tw_channels_fit(const tw_amp_options *options, size_t inputs, size_t outputs, tw_series *series,
                          tw_error *error);

#endif
