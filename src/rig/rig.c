// The public rig handle: it checks arguments, passes changes to the loader, and cuts calls into chunks for the chain.
#include "base/float_mode.h"
#include "base/numbers.h"
#include "base/options.h"
#include "model/limits.h"
#include "rig/chain.h"
#include "rig/loader.h"
#include "rig/matching.h"
#include "rig/parameters.h"
#include "rig/resampler.h"

struct tw_rig {
    tw_arena arena; ///< Holds the rig itself too.
    tw_rig_format format;
    tw_chain chain;
    tw_loader loader;
};

static tw_status read_format(const tw_rig_options *given, tw_rig_format *format, tw_error *error)
{
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    *format = (tw_rig_format){.inputs = options.channels,
                              .outputs = options.output_channels > 0 ? options.output_channels : options.channels,
                              .offline = options.offline};
    if (format->inputs == 0 || tw_max(format->inputs, format->outputs) > TW_MAX_CHANNELS) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "a rig has from 1 to %d channels", TW_MAX_CHANNELS);
    }
    TW_TRY(tw_kernels_select(options.kernels, &format->kernels, error));
    return tw_rate_check(options.sample_rate, "the audio", &format->rate, error);
}

static tw_status assemble(tw_rig *rig, tw_error *error)
{
    if (!tw_chain_init(&rig->chain, &rig->arena, &rig->format)) {
        return TW_FAIL_MEMORY(error);
    }
    rig->loader.format = &rig->format;
    rig->loader.exchange = &rig->chain.exchange;
    TW_TRY(tw_rig_set_amp(rig, NULL, error));
    tw_rig_reset(rig);
    return TW_OK;
}

static tw_status create(const tw_rig_options *options, tw_rig **result, tw_error *error)
{
    if (result == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the place for the rig must not be NULL");
    }
    *result = NULL;
    tw_rig_format format;
    TW_TRY(read_format(options, &format, error));
    tw_arena arena = {0};
    tw_rig *rig = tw_arena_take(&arena, 1, sizeof *rig);
    if (rig == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    rig->arena = arena;
    rig->format = format;
    const tw_status status = assemble(rig, error);
    if (status == TW_OK) {
        *result = rig;
    } else {
        tw_rig_free(rig);
    }
    return status;
}

tw_status tw_rig_create(const tw_rig_options *options, tw_rig **rig, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(create(options, rig, &found), &found, error);
}

void tw_rig_free(tw_rig *rig)
{
    if (rig != NULL) {
        tw_chain_destroy(&rig->chain);
        tw_gear_release(&rig->loader.newest);
        tw_arena_free(rig->arena);
    }
}

static tw_status change(tw_rig *rig, const tw_rig_changes *given, tw_error *error)
{
    if (rig == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the rig must not be NULL");
    }
    tw_exchange_collect(&rig->chain.exchange);
    tw_rig_changes changes = TW_RIG_CHANGES_INIT;
    TW_TRY(tw_options_merge(&changes, sizeof changes, given, error));
    const tw_float_mode callers_mode = tw_float_mode_enter();
    const tw_status status = tw_loader_change(&rig->loader, &changes, error);
    tw_float_mode_set(callers_mode);
    return status;
}

tw_status tw_rig_change(tw_rig *rig, const tw_rig_changes *changes, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(change(rig, changes, &found), &found, error);
}

static tw_status change_one_piece(tw_rig *rig, const tw_rig_changes *changes, tw_error *error)
{
    tw_error found;
    const tw_status status = change(rig, changes, &found);
    found.path[0] = '\0'; // The caller knows which piece it was.
    return tw_error_deliver(status, &found, error);
}

tw_status tw_rig_set_amp(tw_rig *rig, const tw_amp_options *options, tw_error *error)
{
    static const tw_amp_options none = TW_AMP_OPTIONS_INIT;
    const tw_rig_changes changes = {sizeof changes, .amp = options != NULL ? options : &none};
    return change_one_piece(rig, &changes, error);
}

tw_status tw_rig_set_cabinet(tw_rig *rig, const tw_cabinet_options *options, tw_error *error)
{
    static const tw_cabinet_options none = TW_CABINET_OPTIONS_INIT;
    const tw_rig_changes changes = {sizeof changes, .cabinet = options != NULL ? options : &none};
    return change_one_piece(rig, &changes, error);
}

bool tw_rig_needs_collecting(const tw_rig *rig)
{
    return rig->chain.exchange.retired != NULL || tw_loader_owes_measurement(&rig->loader);
}

void tw_rig_collect(tw_rig *rig)
{
    tw_exchange_collect(&rig->chain.exchange);
    const tw_float_mode callers_mode = tw_float_mode_enter();
    tw_loader_measure(&rig->loader);
    tw_float_mode_set(callers_mode);
}

void tw_rig_set_controls(tw_rig *rig, const tw_controls *controls)
{
    tw_chain_set_controls(&rig->chain, controls);
}

static bool process(tw_chain *chain, tw_chain_part part, const float *const *in, float *const *out, size_t frames)
{
    const tw_float_mode callers_mode = tw_float_mode_enter();
    bool finite = true;
    for (size_t done = 0; done < frames; done += TW_CHUNK) {
        const size_t count = tw_min(frames - done, TW_CHUNK);
        tw_chain_update(chain);
        const size_t amp_channels = tw_chain_amp_channels(chain);
        for (size_t i = 0; i < chain->in.channels; i++) {
            memcpy(tw_audio_channel(chain->in, i), in[i] + done, count * sizeof(float));
        }
        for (size_t i = 0; i < amp_channels && part == TW_CHAIN_REST; i++) {
            memcpy(tw_audio_channel(chain->amped, i), out[i] + done, count * sizeof(float));
        }
        finite = tw_chain_process(chain, part, count) && finite;
        for (size_t i = 0; i < (part == TW_CHAIN_AMP ? amp_channels : chain->out.channels); i++) {
            memcpy(out[i] + done, tw_audio_channel(chain->amped, i), count * sizeof(float));
        }
    }
    tw_float_mode_set(callers_mode);
    return finite;
}

bool tw_rig_process(tw_rig *rig, const float *const *in, float *const *out, size_t frames)
{
    return process(&rig->chain, TW_CHAIN_WHOLE, in, out, frames);
}

bool tw_rig_process_amp(tw_rig *rig, const float *const *in, float *const *amped, size_t frames)
{
    return process(&rig->chain, TW_CHAIN_AMP, in, amped, frames);
}

bool tw_rig_process_rest(tw_rig *rig, const float *const *in, float *const *amped, size_t frames)
{
    return process(&rig->chain, TW_CHAIN_REST, in, amped, frames);
}

void tw_rig_reset(tw_rig *rig)
{
    tw_chain_reset(&rig->chain);
}

size_t tw_rig_latency(const tw_rig *rig)
{
    return rig->chain.latency;
}

tw_status tw_rig_get_extent(const tw_rig *rig, tw_rig_extent *extent, tw_error *error)
{
    tw_rig_extent whole = tw_gear_extent(rig->chain.gear, &rig->chain.controls, rig->format.rate);
    whole.amp_channels = tw_chain_amp_channels(&rig->chain);
    tw_error found;
    return tw_error_deliver(tw_result_deliver(&whole, sizeof whole, extent, &found), &found, error);
}

static tw_status measure_loudness(const tw_rig_options *given, const tw_amp_options *models, double *lufs,
                                  tw_error *error)
{
    if (lufs == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the place for the loudness must not be NULL");
    }
    tw_rig_format format;
    tw_amp_options options = TW_AMP_OPTIONS_INIT;
    tw_amp *amp = NULL;
    TW_TRY(read_format(given, &format, error));
    TW_TRY(tw_amp_options_read(models, &options, error));
    TW_TRY(tw_amp_create(&format, &options, &amp, error));
    const tw_status status = tw_matching_loudness(&format, amp, lufs, error);
    tw_amp_release(amp);
    return status;
}

tw_status tw_rig_measure_loudness(const tw_rig_options *options, const tw_amp_options *amp, double *lufs,
                                  tw_error *error)
{
    tw_error found;
    return tw_error_deliver(measure_loudness(options, amp, lufs, &found), &found, error);
}
