#include "rig/matching.h"

#include "base/numbers.h"
#include "rig/budget.h"
#include "rig/levels.h"
#include "rig/loudness.h"
#include "rig/reference_guitar.h"

enum { LONGEST_TAIL_SECONDS = 2 }; ///< Of a cabinet. A room has given nearly all its energy by then.

static const tw_controls DEFAULTS = TW_CONTROLS_INIT;

static tw_status play_guitar(const tw_rig_format *format, tw_amp *twin, tw_audio recording, tw_arena *scratch,
                             tw_error *error)
{
    tw_audio guitar;
    TW_TRY(tw_reference_guitar(format->rate, scratch, &guitar, error));
    tw_audio in;
    tw_audio idle;
    if (!tw_audio_create(&in, scratch, tw_amp_format(twin)->inputs, TW_CHUNK) ||
        !tw_audio_create(&idle, scratch, recording.channels, 1)) {
        return TW_FAIL_MEMORY(error);
    }
    tw_amp_set_controls(twin, &DEFAULTS, 0, 0);
    tw_amp_settle(twin, true, idle);
    for (size_t done = 0; done < recording.capacity; done += TW_CHUNK) {
        const size_t count = tw_min(recording.capacity - done, TW_CHUNK);
        tw_audio_copy(tw_audio_from(guitar, done), in, count);
        tw_amp_process(twin, in, tw_audio_from(recording, done), count);
    }
    tw_audio_offset(recording, idle, -1, recording.capacity); // The meter would hear the start of a constant.
    return TW_OK;
}

/// The amp keeps the recording, so that another cabinet can be measured without playing the models again.
static tw_status record(const tw_rig_format *format, tw_amp *amp, tw_arena *scratch, tw_error *error)
{
    tw_amp *twin = NULL;
    TW_TRY(tw_amp_create_twin(amp, &twin, error));
    const size_t channels = tw_amp_format(twin)->outputs;
    const size_t frames = tw_reference_guitar_frames(format->rate);
    tw_audio recording;
    tw_status status = tw_budget_check("the matched mode's guitar", channels, (uint64_t)channels * frames, error);
    if (status == TW_OK) {
        status = tw_audio_create(&recording, scratch, channels, frames)
                     ? play_guitar(format, twin, recording, scratch, error)
                     : TW_FAIL_MEMORY(error);
    }
    tw_amp_release(twin);
    TW_TRY(status);
    return tw_amp_keep_recording(amp, recording) ? TW_OK : TW_FAIL_MEMORY(error);
}

/// Measures the recording through `cabinet`, which may be NULL.
static tw_status measure(const tw_rig_format *format, tw_audio recording, const tw_cabinet *cabinet, tw_arena *scratch,
                         double *lufs, tw_error *error)
{
    const size_t channels = tw_max(recording.channels, tw_cabinet_is_stereo(cabinet) ? 2 : 1);
    tw_loudness meter;
    tw_audio block;
    tw_cabinet *twin = NULL;
    if (!tw_loudness_init(&meter, scratch, format->rate, channels) ||
        !tw_audio_create(&block, scratch, channels, TW_CHUNK) ||
        (cabinet != NULL && !tw_cabinet_create_twin(cabinet, channels, &twin))) {
        return TW_FAIL_MEMORY(error);
    }
    tw_cabinet_set_controls(twin, &DEFAULTS, 0, 0);
    const size_t frames = recording.capacity + tw_min(tw_cabinet_tail(cabinet), LONGEST_TAIL_SECONDS * format->rate);
    for (size_t done = 0; done < frames; done += TW_CHUNK) {
        tw_audio_clear(block, TW_CHUNK);
        if (done < recording.capacity) {
            tw_audio_copy(tw_audio_from(recording, done), block, tw_min(recording.capacity - done, TW_CHUNK));
        }
        tw_cabinet_process(twin, block, TW_CHUNK);
        tw_loudness_add(&meter, block, TW_CHUNK);
    }
    tw_cabinet_release(twin);
    *lufs = tw_loudness_lufs(&meter, recording.capacity);
    return TW_OK;
}

static tw_status measure_amp(const tw_rig_format *format, tw_amp *amp, tw_arena *scratch, double *lufs, tw_error *error)
{
    if (tw_amp_recording(amp).samples == NULL) {
        TW_TRY(record(format, amp, scratch, error));
    }
    return measure(format, tw_amp_recording(amp), NULL, scratch, lufs, error);
}

tw_status tw_matching_loudness(const tw_rig_format *format, tw_amp *amp, double *lufs, tw_error *error)
{
    tw_arena scratch = {0};
    const tw_status status = measure_amp(format, amp, &scratch, lufs, error);
    tw_arena_free(scratch);
    return status;
}

static tw_status measure_path(const tw_rig_format *format, tw_amp *amp, tw_path_gear *path, tw_arena *scratch,
                              tw_error *error)
{
    double lufs = 0;
    TW_TRY(measure_amp(format, amp, scratch, &lufs, error));
    path->amp_match_db = tw_levels_match_db(lufs);
    if (path->cabinet != NULL) {
        TW_TRY(measure(format, tw_amp_recording(amp), path->cabinet, scratch, &lufs, error));
    }
    path->cabinet_match_db = tw_levels_match_db(lufs) - path->amp_match_db;
    return TW_OK;
}

tw_status tw_matching_measure(const tw_rig_format *format, tw_gear *gear, const tw_gear *before, tw_error *error)
{
    for (size_t i = 0; i < TW_PATHS && tw_gear_has_path(gear, i); i++) {
        tw_amp *amp = tw_gear_source(gear, i)->amp;
        if (before->measured && tw_gear_has_path(before, i) && amp == tw_gear_source(before, i)->amp &&
            gear->paths[i].cabinet == before->paths[i].cabinet) {
            continue;
        }
        tw_arena scratch = {0};
        const tw_status status = measure_path(format, amp, &gear->paths[i], &scratch, error);
        tw_arena_free(scratch);
        TW_TRY(status);
    }
    gear->measured = true;
    return TW_OK;
}
