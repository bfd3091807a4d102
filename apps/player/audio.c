// Playing blocks, and measuring them.
#include "player/internal.h"

#include "base/numbers.h"
#include "os/clock.h"

#include <math.h>

static const float CLIPPING = 0.999F; ///< A converter's highest sample is a little under 1.
static const double MUTING_SECONDS = 0.01;
static const double CPU_SECONDS = 0.5;

static double now(const player *self)
{
    return self->options.clock != NULL ? self->options.clock(self->options.context) : tw_seconds_now();
}

static void raise_peak(_Atomic float *peak, const float *samples, size_t frames)
{
    float highest = 0;
    for (size_t i = 0; i < frames; i++) {
        highest = fabsf(samples[i]) > highest ? fabsf(samples[i]) : highest;
    }
    // If another thread takes the peak in between, a meter misses one block at worst.
    if (highest > *peak) {
        *peak = highest;
    }
}

static void pass_on_controls(player *self)
{
    if (self->controls_changed && !self->replacing) {
        self->controls_changed = false;
        const tw_controls controls = current_controls(self);
        tw_rig_set_controls(self->rig, &controls);
    }
}

/// Offline, it first looks for work that waits and then for work under way, so that none slips from one to the other.
static void catch_up(player *self)
{
    if (self->offline && (player_needs_work(self) || self->loading || self->adjusting || self->replacing)) {
        player_work(self);
    }
    pass_on_controls(self);
    if (self->offline && tw_rig_needs_collecting(self->rig)) {
        player_work(self);
    }
}

void note_extent(player *self)
{
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    tw_rig_get_extent(self->rig, &extent, NULL);
    const size_t latency = tw_rig_latency(self->rig);
    if (atomic_exchange(&self->latency, latency) != latency) {
        self->latency_changed = true;
    }
    if (atomic_exchange(&self->tail, extent.tail) != extent.tail) {
        self->tail_changed = true;
    }
    self->rig_needs_collecting = tw_rig_needs_collecting(self->rig);
}

void player_reset(player *self)
{
    catch_up(self);
    tw_rig_reset(self->rig);
    self->has_played = false;
    note_extent(self);
}

void player_begin_block(player *self, const float *const *in, float *const *out, size_t frames)
{
    playing *audio = &self->audio;
    audio->began = now(self);
    audio->frames = frames;
    audio->played = 0;
    if (frames == 0) {
        return; // A host need not give buffers for it.
    }
    for (size_t channel = 0; channel < self->options.format.inputs; channel++) {
        audio->in[channel] = in[channel];
        raise_peak(&self->input_peak, in[channel], frames);
    }
    for (size_t channel = 0; channel < self->options.format.outputs; channel++) {
        audio->out[channel] = out[channel];
    }
    if (self->tuner.on) {
        tuner_record(&self->tuner, in[0], frames);
    }
}

void player_play_until(player *self, size_t frame)
{
    playing *audio = &self->audio;
    const size_t end = tw_min(frame, audio->frames);
    if (end <= audio->played) {
        return;
    }
    const float *in[MOST_PLAYER_CHANNELS] = {0};
    float *out[MOST_PLAYER_CHANNELS] = {0};
    for (size_t channel = 0; channel < self->options.format.outputs; channel++) {
        in[channel] = channel < self->options.format.inputs ? audio->in[channel] + audio->played : NULL;
        out[channel] = audio->out[channel] + audio->played;
    }
    catch_up(self);
    if (!tw_rig_process(self->rig, in, out, end - audio->played)) {
        self->overflowed = true;
    }
    audio->played = end;
    self->has_played = true;
}

static void mute_for_tuner(player *self)
{
    playing *audio = &self->audio;
    const bool tuning = self->tuner.on;
    const double step = (tuning ? 1 : -1) / (MUTING_SECONDS * self->options.format.sample_rate);
    for (size_t i = 0; i < audio->frames && (tuning || audio->muted > 0); i++) {
        audio->muted = fmax(0, fmin(audio->muted + step, 1));
        for (size_t channel = 0; channel < self->options.format.outputs; channel++) {
            audio->out[channel][i] *= (float)(1 - audio->muted);
        }
    }
}

static void note_time(player *self)
{
    playing *audio = &self->audio;
    const double played = (double)audio->frames / self->options.format.sample_rate;
    const double spent = now(self) - audio->began;
    self->cpu = (float)(((double)self->cpu * CPU_SECONDS + spent) / (CPU_SECONDS + played));
    if (self->chooses_quality && !self->offline) {
        auto_quality_note(&audio->quality, played, spent);
    } else {
        audio->quality = (auto_quality){0};
    }
    if (self->reduced != audio->quality.reduced) {
        self->reduced = audio->quality.reduced;
        self->amp_changed = true;
    }
}

void player_end_block(player *self)
{
    playing *audio = &self->audio;
    if (audio->frames == 0) {
        if (!self->has_played) {
            player_reset(self);
        }
        return;
    }
    player_play_until(self, audio->frames);
    mute_for_tuner(self);
    for (size_t channel = 0; channel < self->options.format.outputs; channel++) {
        raise_peak(&self->output_peak, audio->out[channel], audio->frames);
    }
    note_extent(self);
    note_time(self);
}

void player_process(player *self, const float *const *in, float *const *out, size_t frames)
{
    player_begin_block(self, in, out, frames);
    player_end_block(self);
}

player_meters player_take_meters(player *self)
{
    const float input = atomic_exchange(&self->input_peak, 0);
    const float output = atomic_exchange(&self->output_peak, 0);
    return (player_meters){.input_peak = input,
                           .output_peak = output,
                           .input_clipped = input >= CLIPPING,
                           .output_clipped = output >= CLIPPING,
                           .cpu = self->cpu,
                           .volume_db = (float)self->volume_db,
                           .overflowed = atomic_exchange(&self->overflowed, false),
                           .reduced = self->plays_smaller};
}

size_t player_latency(const player *self)
{
    return self->latency;
}

size_t player_tail(const player *self)
{
    return self->tail;
}

void player_set_offline(player *self, bool offline)
{
    self->offline = offline;
}

void player_set_auto_quality(player *self, bool on)
{
    self->chooses_quality = on;
}

void player_set_tuner(player *self, bool on)
{
    tuner_switch(&self->tuner, on);
}

player_tuning player_get_tuning(const player *self)
{
    return tuner_reading(&self->tuner);
}
