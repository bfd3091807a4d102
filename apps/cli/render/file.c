#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/render/pipeline.h"
#include "cli/render/render.h"

typedef struct job {
    const rendering *how;
    const tw_model *model;
    const char *model_name, *in_name;
    audio_input in;
    tw_rig_options format;
    render_rigs *rigs;
} job;

static bool make_rig(const job *own, tw_rig **rig)
{
    *rig = rig_setup_create_rig(own->how->setup, own->format, own->in_name);
    return *rig != NULL && rig_setup_set_amp(own->how->setup, *rig, own->model, own->model_name);
}

static void free_amps(render_rigs *rigs)
{
    for (size_t i = 0; i < TW_MAX_THREADS; i++) {
        tw_rig_free(rigs->amps[i]);
        rigs->amps[i] = NULL;
    }
}

void render_rigs_free(render_rigs *rigs)
{
    free_amps(rigs);
    tw_rig_free(rigs->rest);
    *rigs = (render_rigs){0};
}

/// Takes up waiting gear, frees what that replaces, and forgets what was played.
static void restart(tw_rig *rig)
{
    tw_rig_reset(rig);
    tw_rig_collect(rig);
}

/// The cabinet stays. The old amp goes first, so that two are never in memory together.
static bool change_model(const job *own)
{
    render_rigs *rigs = own->rigs;
    free_amps(rigs);
    const tw_amp_options no_amp = TW_AMP_OPTIONS_INIT;
    tw_error error;
    if (!succeeded(tw_rig_set_amp(rigs->rest, &no_amp, &error), own->model_name, &error)) {
        return false;
    }
    restart(rigs->rest);
    return rig_setup_set_amp(own->how->setup, rigs->rest, own->model, own->model_name);
}

static bool is_same_format(tw_rig_options a, tw_rig_options b)
{
    return a.sample_rate == b.sample_rate && a.channels == b.channels && a.output_channels == b.output_channels;
}

static bool prepare_rest(const job *own)
{
    render_rigs *rigs = own->rigs;
    if (rigs->rest == NULL || !is_same_format(rigs->format, own->format)) {
        render_rigs_free(rigs);
        if (!make_rig(own, &rigs->rest) || !rig_setup_set_cabinet(own->how->setup, rigs->rest)) {
            return false;
        }
    } else if (rigs->model_name != own->model_name && !change_model(own)) {
        return false;
    }
    rigs->format = own->format;
    rigs->model_name = own->model_name;
    restart(rigs->rest);
    return true;
}

static bool prepare_amps(const job *own, size_t count)
{
    for (tw_rig **amp = own->rigs->amps; amp != own->rigs->amps + count; amp++) {
        if (*amp == NULL && !make_rig(own, amp)) {
            return false;
        }
        restart(*amp);
    }
    return true;
}

static size_t channels_after(const tw_model *model, size_t channels)
{
    return model != NULL ? channels / tw_model_input_channels(model) * tw_model_output_channels(model) : channels;
}

static void warn_of_assumed_rate(const tw_model *model, const char *name, int rate)
{
    if (model != NULL && tw_model_sample_rate(model) == 0 && rate != TW_ASSUMED_RATE) {
        say_warning(name, "the model states no rate, so it is played at %d Hz, which most are made for",
                    TW_ASSUMED_RATE);
    }
}

static bool choose_format(job *own)
{
    if (own->how->channel > 0 && !audio_input_choose_channel(&own->in, own->how->channel)) {
        return false;
    }
    const rig_setup *wanted = own->how->setup;
    own->format.sample_rate = own->in.format.samplerate;
    own->format.channels = own->in.channels;
    own->format.output_channels = channels_after(own->model, channels_after(wanted->pedal, own->in.channels));
    own->format.offline = true;
    warn_of_assumed_rate(wanted->pedal, wanted->options.pedal, own->in.format.samplerate);
    warn_of_assumed_rate(own->model, own->model_name, own->in.format.samplerate);
    return true;
}

static size_t count_engines(const job *own)
{
    const rig_setup *wanted = own->how->setup;
    return own->in.channels * wanted->amp.oversampling * (wanted->pedal != NULL ? 2 : 1);
}

static bool play_into(job *own, const char *out_name)
{
    const rendering *how = own->how;
    render_rigs *rigs = own->rigs;
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    tw_rig_get_extent(rigs->rest, &extent, NULL);
    const size_t tail = how->tail ? extent.tail : 0;
    // A length that is unknown is stated as the largest number, to which nothing can be added.
    const sf_count_t frames =
        own->in.format.frames < SF_COUNT_MAX / 2 ? own->in.format.frames + (sf_count_t)tail : SF_COUNT_MAX / 2;
    const piece_plan plan =
        plan_pieces(&(piece_needs){how->threads, (uint64_t)frames + tw_rig_latency(rigs->rest), extent,
                                   own->format.channels + own->format.output_channels, count_engines(own)});
    // A lone thread plays both halves on one rig.
    if (plan.threads > 1 && !prepare_amps(own, plan.warm_up > 0 ? plan.threads : 1)) {
        return false;
    }
    audio_output out;
    const audio_format format = {own->in.format.samplerate, (int)own->format.output_channels, frames, how->depth, true};
    const pipeline_setup setup = {.in = &own->in,
                                  .out = &out,
                                  .plan = plan,
                                  .amps = plan.threads > 1 ? rigs->amps : &rigs->rest,
                                  .rest = rigs->rest,
                                  .model_name = own->model_name,
                                  .in_name = own->in_name,
                                  .pedal_name = how->setup->options.pedal,
                                  .ir_name = how->setup->options.ir,
                                  .block = how->block,
                                  .tail = tail,
                                  .shows_progress = how->shows_progress && own->in.format.seekable};
    const destination to = {.name = out_name, .force = how->force};
    return audio_output_open(&out, to, format) && audio_output_close(&out, pipeline_run(&setup));
}

bool render_spares_inputs(const rig_options *options, operands inputs, const char *out_name)
{
    bool spared = (options->pedal == NULL || output_differs_from(out_name, options->pedal)) &&
                  (options->ir == NULL || output_differs_from(out_name, options->ir));
    for (size_t i = 0; i < inputs.count; i++) {
        spared = spared && output_differs_from(out_name, inputs.items[i]);
    }
    return spared;
}

bool render_file(const rendering *how, render_rigs *rigs, const tw_model *model, const char *model_name,
                 const char *in_name, const char *out_name)
{
    job own = {.how = how,
               .model = model,
               .model_name = model_name,
               .in_name = in_name,
               .format = TW_RIG_OPTIONS_INIT,
               .rigs = rigs};
    if (!audio_input_open(&own.in, is_standard_stream(in_name) ? NULL : in_name,
                          (listener){say_warning_of, &own.in_name})) {
        return false;
    }
    const bool done = choose_format(&own) && prepare_rest(&own) && play_into(&own, out_name);
    if (!done) {
        render_rigs_free(rigs); // They may be half made.
    }
    audio_input_close(&own.in);
    return done;
}
