// An amp, which plays up to two models in series, each at its own rate and level.
#ifndef TW_RIG_AMP_H
#define TW_RIG_AMP_H

#include "rig/channels.h"
#include "rig/format.h"

/// No amp has a longer latency than this: three changes of rate, each at top quality and to or from the lowest rate.
enum { TW_LONGEST_LATENCY_MS = 52 };

typedef struct tw_amp tw_amp;

// For a worker.

/// The caller is its first holder.
tw_status tw_amp_create(const tw_rig_format *format, const tw_amp_options *options, tw_amp **result, tw_error *error);

/// Makes a second amp, which can play while the first does. It does not oversample, and is mono if the models are. It
/// borrows the plans of the first, which must not be released before it.
tw_status tw_amp_create_twin(const tw_amp *original, tw_amp **twin, tw_error *error);

/// The last holder to release it frees it. NULL is allowed.
void tw_amp_hold(tw_amp *amp);
void tw_amp_release(tw_amp *amp);

/// Keeps a copy of what the amp made of the reference guitar. Returns false if memory ran out.
bool tw_amp_keep_recording(tw_amp *amp, tw_audio recording);

/// Its samples are NULL until one is kept.
tw_audio tw_amp_recording(const tw_amp *amp);

// For any thread.

const tw_rig_format *tw_amp_format(const tw_amp *amp);
size_t tw_amp_latency(const tw_amp *amp);
tw_rig_extent tw_amp_extent(const tw_amp *amp);

/// Whether it takes two channels, and each of them reaches every output.
bool tw_amp_joins_channels(const tw_amp *amp);

// For the thread that plays it.

/// `match_db` is added to its output. `glide` is in frames at the rig's rate, and 0 jumps.
void tw_amp_set_controls(tw_amp *amp, const tw_controls *controls, double match_db, size_t glide);

/// The gain that the controls put in front of the first model.
double tw_amp_input_gain(const tw_amp *amp);

void tw_amp_reset(tw_amp *amp);

/// For an amp that has just been made or reset, and has its controls: starts its resamplers on what the models give in
/// silence, and puts its own output in silence in `level`, which is one frame. A model behind a pedal has to be played
/// to settle it on the pedal's output, which takes longer than a block, and is done only if `may_play`.
void tw_amp_settle(tw_amp *amp, bool may_play, tw_audio level);

/// Leaves `in` as it was. Returns false if it overflowed, and had to start afresh.
bool tw_amp_process(tw_amp *amp, tw_audio in, tw_audio out, size_t frames);

#endif
