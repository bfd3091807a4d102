// A deck is a rig that is ready to play, with its buffers. An instance of the module has one at a time.
//
// Without shared memory, a worker cannot hand gear to the audio thread. So it makes a whole deck, the worklet copies
// the worker's memory into a spare instance, and the new deck fades in over the old one. All arithmetic is here and not
// in JavaScript, where a fraction may be allocated.
#include "base/error.h"
#include "rig/crossfade.h"
#include "web/module/host.h"

#include <math.h>

enum { MOST_CHANNELS = 2 };

typedef struct deck {
    tw_rig *rig;
    tw_arena arena;
    tw_controls controls;
    tw_crossfade fade;
    tw_audio in, out;
    tw_audio outgoing; ///< While it fades in, the caller puts the old deck's output here.
    float input_peak, output_peak;
    bool overflowed;
} deck;

static tw_status prepare(deck *self, const tw_rig_file *file, const tw_rig_options *options, size_t frames,
                         tw_error *error)
{
    const size_t outputs = options->output_channels;
    if (options->channels > MOST_CHANNELS || outputs < 1 || outputs > MOST_CHANNELS) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "only mono and stereo can be played, not %zu channels into %zu",
                       options->channels, outputs);
    }
    TW_TRY(tw_rig_create(options, &self->rig, error));
    TW_TRY(tw_rig_file_apply(file, self->rig, error));
    tw_rig_reset(self->rig);
    self->controls = (tw_controls)TW_CONTROLS_INIT;
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        tw_parameter_set(tw_parameter_at(i), &self->controls, NULL, tw_rig_file_get(file, tw_parameter_at(i)));
    }
    self->fade = tw_crossfade_at_rate((size_t)options->sample_rate);
    const bool made = tw_audio_create(&self->in, &self->arena, options->channels, frames) &&
                      tw_audio_create(&self->out, &self->arena, outputs, frames) &&
                      tw_audio_create(&self->outgoing, &self->arena, outputs, frames);
    return made ? TW_OK : TW_FAIL_MEMORY(error);
}

static deck only;

/// Describes the deck in a record. Each of its buffers holds one channel of `frames` after the other.
EXPORT(tw_status, deck_create, const tw_rig_file *file, double sample_rate, size_t inputs, size_t outputs,
       size_t frames, bool offline)
{
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    options.sample_rate = sample_rate;
    options.channels = inputs;
    options.output_channels = outputs;
    options.offline = offline;
    tw_error error;
    TW_TRY(host_result(prepare(&only, file, &options, frames, &error), &error));
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    tw_rig_get_extent(only.rig, &extent, NULL);
    host_record("decks");
    host_number("input", (double)(uintptr_t)only.in.samples);
    host_number("output", (double)(uintptr_t)only.out.samples);
    host_number("outgoing", (double)(uintptr_t)only.outgoing.samples);
    host_number("latency", (double)tw_rig_latency(only.rig));
    host_number("tail", (double)extent.tail);
    return TW_OK;
}

/// Call it after a failure too.
EXPORT(void, deck_free, void)
{
    tw_rig_free(only.rig);
    tw_arena_free(only.arena);
    only = (deck){0};
}

/// A parameter that reloads the amp is passed over.
EXPORT(void, deck_set, size_t parameter, double value)
{
    tw_parameter_set(tw_parameter_at(parameter), &only.controls, NULL, value);
    tw_rig_set_controls(only.rig, &only.controls);
}

EXPORT(void, deck_reset, void)
{
    tw_rig_reset(only.rig);
}

EXPORT(void, deck_fade_in, void)
{
    tw_crossfade_restart(&only.fade);
}

static float raise_peak(float peak, tw_audio audio)
{
    for (size_t i = 0; i < audio.channels * audio.capacity; i++) {
        const float size = fabsf(audio.samples[i]);
        peak = size > peak ? size : peak;
    }
    return peak;
}

/// Plays the whole of the input buffer. Returns whether the deck is fully faded in.
EXPORT(bool, deck_play, void)
{
    const size_t frames = only.in.capacity;
    const float *const in[MOST_CHANNELS] = {only.in.samples, tw_audio_channel(only.in, 1)};
    float *const out[MOST_CHANNELS] = {only.out.samples, tw_audio_channel(only.out, 1)};
    only.input_peak = raise_peak(only.input_peak, only.in);
    tw_crossfade_feed(&only.fade, only.in, frames);
    only.overflowed |= !tw_rig_process(only.rig, in, out, frames);
    tw_crossfade_mix(&only.fade, only.outgoing, only.out, frames);
    only.output_peak = raise_peak(only.output_peak, only.out);
    return tw_crossfade_is_in(&only.fade);
}

// Each of these tells of the time since it was last called.

static float take_peak(float *peak)
{
    const float taken = *peak;
    *peak = 0;
    return taken;
}

EXPORT(float, deck_take_input_peak, void)
{
    return take_peak(&only.input_peak);
}

EXPORT(float, deck_take_output_peak, void)
{
    return take_peak(&only.output_peak);
}

EXPORT(bool, deck_take_overflow, void)
{
    const bool overflowed = only.overflowed;
    only.overflowed = false;
    return overflowed;
}
