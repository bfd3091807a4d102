#include "amp.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/// The engine is the main loop's while SILENT, and the audio callback's otherwise.
enum { SILENT, PLAYING, FADING_OUT };

static atomic_int state;
static tw_engine *engine;
static unsigned fade; ///< From 0, which is silence, to AMP_FADE_FRAMES.

/// Returns where the fade has got to after these frames.
static unsigned apply_fade(const float *in, float *out, size_t frames, bool rising)
{
    unsigned at = fade;
    for (size_t i = 0; i < frames; i++) {
        if (rising && at < AMP_FADE_FRAMES) {
            at++;
        } else if (!rising && at > 0) {
            at--;
        }
        const float part = (float)at / AMP_FADE_FRAMES;
        out[i] = in[i] * part * part * (3 - 2 * part); // An S curve has no corners to hear.
    }
    return at;
}

void amp_play(const float *in, float *out, size_t frames)
{
    const int now = atomic_load(&state);
    if (now == SILENT) {
        memset(out, 0, frames * sizeof *out);
    } else if (now == PLAYING && fade == AMP_FADE_FRAMES) {
        tw_engine_process(engine, in, out, frames);
    } else {
        // The input fades too. A new model has heard only silence, and would echo a sudden start after the fade.
        // It does so both ways, because a fade in can be turned back halfway.
        apply_fade(in, out, frames, now == PLAYING);
        tw_engine_process(engine, out, out, frames);
        fade = apply_fade(out, out, frames, now == PLAYING);
        if (now == FADING_OUT && fade == 0) {
            atomic_store(&state, SILENT);
        }
    }
}

static void fade_out(void)
{
    int expected = PLAYING;
    atomic_compare_exchange_strong(&state, &expected, FADING_OUT);
    while (atomic_load(&state) != SILENT) {
    }
}

/// Returns NULL unless the model is sure to play in that memory. It uses only the memory for loading.
static tw_model *load(const amp_memory *memory, const void *file, size_t size, amp_model *found, tw_error *error)
{
    const tw_allocator borrowed = tw_fixed_allocator(memory->loading, memory->loading_size);
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    planning.allocator = loading.allocator = &borrowed;
    tw_model *model = NULL;
    if (tw_firmware_memory_needed(file, size, &planning, &found->needed, error) != TW_OK ||
        tw_model_load_memory(file, size, &loading, &model, error) != TW_OK) {
        if (error->status == TW_ERR_NO_MEMORY) {
            snprintf(error->message, sizeof error->message, "the model needs more than %lu bytes of RAM to load",
                     (unsigned long)memory->loading_size);
        }
        return NULL;
    }
    found->sample_rate = tw_model_sample_rate(model);
    if (found->needed.playing > memory->playing_size) {
        error->status = TW_ERR_NO_MEMORY;
        snprintf(error->message, sizeof error->message, "the model needs %lu bytes of RAM to play, and there are %lu",
                 (unsigned long)found->needed.playing, (unsigned long)memory->playing_size);
    } else if (tw_model_input_channels(model) != 1 || tw_model_output_channels(model) != 1) {
        error->status = TW_ERR_UNSUPPORTED;
        snprintf(error->message, sizeof error->message, "the model is not mono");
    }
    return error->status == TW_OK ? model : NULL;
}

bool amp_change(const amp_memory *memory, const void *file, size_t size, amp_model *found, tw_error *error)
{
    *found = (amp_model){.needed = TW_FIRMWARE_MEMORY_INIT};
    const tw_model *model = load(memory, file, size, found, error);
    if (model == NULL) {
        return false;
    }
    fade_out();

    // Nothing needs freeing: a new allocator over a buffer forgets what was there.
    const tw_allocator fast = tw_fixed_allocator(memory->playing, memory->playing_size);
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    planning.allocator = &fast;
    tw_plan *plan = NULL;
    if (tw_plan_create(model, &planning, &plan, error) != TW_OK || tw_engine_create(plan, &engine, error) != TW_OK) {
        return false;
    }
    atomic_store(&state, PLAYING);
    return true;
}
