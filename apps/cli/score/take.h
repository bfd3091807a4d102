// One channel of a recording, whole in memory. Each function that can fail prints why.
#ifndef TW_CLI_SCORE_TAKE_H
#define TW_CLI_SCORE_TAKE_H

#include <tonewright/model.h>

/// The owner frees `samples`.
typedef struct take {
    float *samples;
    size_t frames;
    unsigned rate;
} take;

/// Reads the `channel`, counting from 1, or the loudest if that is 0. `option` is the flag that chooses one.
/// Silence is refused.
bool take_read(take *result, const char *name, size_t channel, const char *option);

/// Warns if so many samples are at full scale that the recorder must have clipped.
void take_warn_if_clipped(take recorded, const char *name);

/// Frame 0 stays at the same instant.
void take_resample(take *changed, unsigned rate);

/// Plays it through the model at the model's rate, which it then has. Every input hears it; the first output is kept.
bool take_play(take *played, const tw_model *model, double quality, const char *model_name);

/// Takes away its mean, and returns the energy that is left.
double take_remove_dc(take *changed);

#endif
