// Playing a recording from its input to its output, a piece at a time, on several threads.
//
// A piece goes through three steps: reading, the amp, and the rest of the rig with writing. Each thread takes whatever
// step is ready. The first and last go one at a time, in order, so the output never depends on the threads.
#ifndef TW_CLI_RENDER_PIPELINE_H
#define TW_CLI_RENDER_PIPELINE_H

#include "cli/files/audio_output.h"
#include "cli/render/pieces.h"
#include "common/audio_input.h"

typedef struct pipeline_setup {
    audio_input *in;
    audio_output *out;
    piece_plan plan;
    tw_rig *const *amps; ///< One for each thread if the plan has a warm-up, and otherwise one.
    tw_rig *rest;        ///< If the plan has one thread, this may be the amp too.
    size_t amp_channels; ///< As in the extent of `rest`.
    const char *model_name, *in_name;
    const char *pedal_name, *ir_name; ///< NULL if there is none.
    size_t block;                     ///< Frames in each call to a rig.
    size_t tail;                      ///< Frames to go on for after the input.
    bool shows_progress;
} pipeline_setup;

/// Removes the latency. Returns false after printing what went wrong.
bool pipeline_run(const pipeline_setup *setup);

#endif
