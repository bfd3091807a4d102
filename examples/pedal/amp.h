// The amp of a pedal: it plays a model in the audio callback, and changes to another without a click or a heap.
// With amp.c, this is the part to copy into your firmware. It knows nothing of the board.
#ifndef PEDAL_AMP_H
#define PEDAL_AMP_H

#include <tonewright/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { AMP_FADE_FRAMES = 480 };

/// "tonewright info --memory MODEL" gives both sizes.
typedef struct amp_memory {
    void *playing; ///< The fastest RAM. It must be the same at every change.
    size_t playing_size;
    void *loading; ///< Any RAM. It is only borrowed until amp_change() returns.
    size_t loading_size;
} amp_memory;

/// What a model turned out to be.
typedef struct amp_model {
    tw_firmware_memory needed;
    double sample_rate; ///< 0 if the file does not say.
} amp_model;

/// Fades out the model that is playing, and fades in the one in `file`, whose `size` may be that of the whole flash
/// slot. If that is damaged, erased, too large or not mono, `*error` says so, and the old model plays on undisturbed.
///
/// Call it from the main loop. It waits for the fade, so once a model is in, the audio callback must be running.
bool amp_change(const amp_memory *memory, const void *file, size_t size, amp_model *found, tw_error *error);

/// Call it from the audio callback. `out` may be `in`. With no model, the output is silent.
void amp_play(const float *in, float *out, size_t frames);

#ifdef __cplusplus
}
#endif

#endif
