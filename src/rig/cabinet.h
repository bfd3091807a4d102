// A cabinet, which convolves each channel with an impulse response. NULL is no cabinet, and changes no sound.
#ifndef TW_RIG_CABINET_H
#define TW_RIG_CABINET_H

#include "base/error.h"
#include "rig/format.h"

typedef struct tw_cabinet tw_cabinet;

// For a worker.

/// The caller is its first holder.
tw_status tw_cabinet_create(const tw_rig_format *format, const tw_cabinet_options *options, tw_cabinet **cabinet,
                            tw_error *error);

/// Makes a second cabinet, which can play while the first does. It borrows the responses of the first, which must be
/// neither NULL nor released before it. Returns false if memory ran out.
bool tw_cabinet_create_twin(const tw_cabinet *cabinet, size_t channels, tw_cabinet **twin);

/// The last holder to release it frees it.
void tw_cabinet_hold(tw_cabinet *cabinet);
void tw_cabinet_release(tw_cabinet *cabinet);

// For any thread.

size_t tw_cabinet_tail(const tw_cabinet *cabinet);
bool tw_cabinet_is_stereo(const tw_cabinet *cabinet);

// For the thread that plays it.

/// `match_db` is added to its gain. `glide` is in frames, and 0 jumps.
void tw_cabinet_set_controls(tw_cabinet *cabinet, const tw_controls *controls, double match_db, size_t glide);

void tw_cabinet_reset(tw_cabinet *cabinet);

/// For a cabinet that has just been made or reset: it starts as if it had always heard `level`, which is one frame, and
/// becomes its output.
void tw_cabinet_settle(tw_cabinet *cabinet, tw_audio level);

void tw_cabinet_process(tw_cabinet *cabinet, tw_audio audio, size_t frames);

#endif
