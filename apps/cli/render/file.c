#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/render/pipeline.h"
#include "cli/render/render.h"
#include "os/thread.h"

typedef struct job {
    const rendering *how;
    const tw_model *model;
    const char *model_name, *in_name;
    audio_input in;
    tw_rig_options format;
    tw_rig *rest;
    tw_rig *amps[TW_MAX_THREADS];
} job;

static bool make_rig(const job *own, tw_rig **rig)
{
    *rig = rig_setup_create_rig(own->how->setup, own->format, own->in_name);
    return *rig != NULL && rig_setup_set_amp(own->how->setup, *rig, own->model, own->model_name);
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
    const tw_amp_options amp = {sizeof amp, own->model, .pedal = wanted->pedal};
    const tw_rig_changes gear = {sizeof gear, .amp = &amp};
    own->format.output_channels = tw_rig_wanted_outputs(&gear, own->in.channels);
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
    tw_rig_reset(own->rest);
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    tw_rig_get_extent(own->rest, &extent, NULL);
    const size_t tail = how->tail ? extent.tail : 0;
    // A length that is unknown is stated as the largest number, to which nothing can be added.
    const sf_count_t frames =
        own->in.format.frames < SF_COUNT_MAX / 2 ? own->in.format.frames + (sf_count_t)tail : SF_COUNT_MAX / 2;
    const piece_plan plan =
        plan_pieces(&(piece_needs){how->threads, (uint64_t)frames + tw_rig_latency(own->rest), extent,
                                   own->format.channels + own->format.output_channels, count_engines(own)});
    for (size_t i = 0; i < (plan.warm_up > 0 ? plan.threads : 1); i++) {
        if (!make_rig(own, &own->amps[i])) {
            return false;
        }
    }
    audio_output out;
    const audio_format format = {own->in.format.samplerate, (int)own->format.output_channels, frames, how->depth, true};
    const pipeline_setup setup = {.in = &own->in,
                                  .out = &out,
                                  .plan = plan,
                                  .amps = own->amps,
                                  .rest = own->rest,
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

bool render_file(const rendering *how, const tw_model *model, const char *model_name, const char *in_name,
                 const char *out_name)
{
    job own = {.how = how, .model = model, .model_name = model_name, .in_name = in_name, .format = TW_RIG_OPTIONS_INIT};
    if (!audio_input_open(&own.in, is_standard_stream(in_name) ? NULL : in_name,
                          (listener){say_warning_of, &own.in_name})) {
        return false;
    }
    const bool done = choose_format(&own) && make_rig(&own, &own.rest) && rig_setup_set_cabinet(how->setup, own.rest) &&
                      play_into(&own, out_name);
    for (size_t i = 0; i < TW_MAX_THREADS; i++) {
        tw_rig_free(own.amps[i]);
    }
    tw_rig_free(own.rest);
    audio_input_close(&own.in);
    return done;
}
