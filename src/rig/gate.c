#include "rig/gate.h"

/// The detector's power halves this often, or five times in a release if that is quicker. A slow detector would keep
/// the gate open however short the release.
static const double HALF_LIFE_SECONDS = 0.01;
static const double HALF_LIVES_IN_RELEASE = 5;
static const double OPENING_SECONDS = 0.005;
static const double LEAST_POWER = 1e-12;
static const double LEAST_POWER_DB = -120;
static const double MOST_POWER = 1000;
static const double KNEE = 0.1;        // The reduction is this times the square of the shortfall in dB.
static const double NEGLIGIBLE = 1e-9; // A reduction that no float can show.
static const double DB_PER_NEPER = 10 / M_LN10;

struct tw_gate_state {
    double power;
    double reduction; ///< The gain is 10^(-reduction / 10), so this is half of the attenuation in dB.
    double hold_left; ///< In frames.
};

/// What follows from the threshold.
typedef struct curve {
    double threshold, threshold_power;
    double deepest, opening_step, closing_step;
    double hold_frames;
} curve;

static double reduction_for(double shortfall)
{
    return KNEE * shortfall * shortfall;
}

static curve curve_at(const tw_gate *gate, double threshold)
{
    const double deepest = reduction_for(threshold - LEAST_POWER_DB);
    return (curve){threshold,
                   exp(threshold / DB_PER_NEPER),
                   deepest,
                   deepest / (OPENING_SECONDS * gate->rate),
                   deepest / gate->closing_frames,
                   gate->hold_frames};
}

bool tw_gate_init(tw_gate *gate, tw_arena *arena, const tw_rig_format *format)
{
    *gate = (tw_gate){.rate = (double)format->rate,
                      .channels = format->outputs,
                      .states = tw_arena_take(arena, format->outputs, sizeof(struct tw_gate_state))};
    return gate->states != NULL;
}

static void set_states(tw_gate *gate, struct tw_gate_state state)
{
    for (size_t channel = 0; channel < gate->channels; channel++) {
        gate->states[channel] = state;
    }
}

void tw_gate_set_controls(tw_gate *gate, const tw_controls *controls, size_t glide)
{
    const double half_life = fmin(HALF_LIFE_SECONDS, controls->gate_release_ms / (1000 * HALF_LIVES_IN_RELEASE));
    gate->decay = pow(0.5, 1 / (half_life * gate->rate));
    gate->closing_frames = controls->gate_release_ms / 1000 * gate->rate;
    gate->hold_frames = controls->gate_hold_ms / 1000 * gate->rate;
    const bool was_off = tw_gate_is_off(gate);
    tw_ramp_aim(&gate->threshold, controls->gate_threshold_db, was_off ? 0 : glide);
    tw_ramp_aim(&gate->mix, controls->gate ? 1 : 0, glide);
    if (was_off) {
        // Switched on in the middle of a note, it starts open.
        set_states(gate, (struct tw_gate_state){exp(controls->gate_threshold_db / DB_PER_NEPER), 0, 0});
    }
}

void tw_gate_reset(tw_gate *gate)
{
    set_states(gate, (struct tw_gate_state){LEAST_POWER, reduction_for(gate->threshold.target - LEAST_POWER_DB), 0});
}

static double clamp(double value, double least, double most)
{
    const double raised = value > least ? value : least;
    return raised < most ? raised : most;
}

static double next_gain(struct tw_gate_state *state, const curve *shape, double decay, double sample)
{
    state->power = clamp(decay * state->power + (1 - decay) * sample * sample, LEAST_POWER, MOST_POWER);
    const bool loud = state->power >= shape->threshold_power;
    const bool open = loud || state->hold_left > 0;
    state->hold_left = loud ? shape->hold_frames : state->hold_left - open;
    if (open && state->reduction < NEGLIGIBLE) {
        return 1;
    }
    const double wanted = open ? 0 : reduction_for(shape->threshold - DB_PER_NEPER * log(state->power));
    const double step = clamp((wanted - state->reduction) / 2, -shape->opening_step, shape->closing_step);
    state->reduction = clamp(state->reduction + step, 0, shape->deepest);
    return exp(-state->reduction / DB_PER_NEPER);
}

void tw_gate_process(tw_gate *gate, tw_audio guitar, tw_audio amped, size_t frames)
{
    for (size_t channel = 0; channel < gate->channels; channel++) {
        const float *heard = tw_audio_channel(guitar, channel);
        float *samples = tw_audio_channel(amped, channel);
        struct tw_gate_state state = gate->states[channel];
        tw_ramp threshold = gate->threshold;
        tw_ramp mix = gate->mix;
        curve shape = curve_at(gate, tw_ramp_value(&threshold));
        for (size_t i = 0; i < frames; i++) {
            if (threshold.left > 0) {
                shape = curve_at(gate, tw_ramp_next(&threshold));
            }
            const double share = tw_ramp_next(&mix);
            samples[i] *= (float)(share * next_gain(&state, &shape, gate->decay, (double)heard[i]) + (1 - share));
        }
        gate->states[channel] = state;
    }
    tw_ramp_skip(&gate->threshold, frames);
    tw_ramp_skip(&gate->mix, frames);
}
