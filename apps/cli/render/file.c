#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/render/pipeline.h"
#include "cli/render/render.h"

typedef struct job {
    const rendering *how;
    const tw_rig_file *sound;
    const char *model_name, *in_name;
    audio_input in;
    tw_rig_options format;
    render_rigs *rigs;
} job;

static tw_rig_file *copy_of(const tw_rig_file *sound)
{
    tw_rig_file *copy = NULL;
    must_have_had_memory(tw_rig_file_copy(sound, &copy, NULL) == TW_OK);
    return copy;
}

/// Empties either the cabinets' slots or all the others.
static tw_rig_file *copy_without(const tw_rig_file *sound, bool cabinets)
{
    tw_rig_file *copy = copy_of(sound);
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        if (is_cabinet_slot(slot) == cabinets) {
            tw_rig_file_set_path(copy, slot, NULL, 1, NULL);
        }
    }
    return copy;
}

static bool make_rig(const job *own, const tw_rig_file *sound, tw_rig **rig)
{
    *rig = rig_setup_create_rig(own->how->setup, own->format, own->in_name);
    return *rig != NULL && rig_setup_apply(own->how->setup, sound, NULL, own->model_name, *rig);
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
    tw_rig_file_free(rigs->sound);
    *rigs = (render_rigs){0};
}

/// Takes up waiting gear, frees what that replaces, and forgets what was played.
static void restart(tw_rig *rig)
{
    tw_rig_reset(rig);
    tw_rig_collect(rig);
}

/// A cabinet that both sounds have stays. The old amps go first, so that old and new are never in memory together.
static bool change_sound(const job *own)
{
    render_rigs *rigs = own->rigs;
    free_amps(rigs);
    tw_rig_file *cabinets = copy_without(rigs->sound, false);
    bool changed = rig_setup_apply(own->how->setup, cabinets, rigs->sound, own->model_name, rigs->rest);
    restart(rigs->rest);
    changed = changed && rig_setup_apply(own->how->setup, own->sound, cabinets, own->model_name, rigs->rest);
    tw_rig_file_free(cabinets);
    return changed;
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
        if (!make_rig(own, own->sound, &rigs->rest)) {
            return false;
        }
    } else if (rigs->model_name != own->model_name && !change_sound(own)) {
        return false;
    }
    tw_rig_file_free(rigs->sound);
    rigs->sound = copy_of(own->sound);
    rigs->format = own->format;
    rigs->model_name = own->model_name;
    restart(rigs->rest);
    return true;
}

static bool prepare_amps(const job *own, size_t count)
{
    tw_rig_file *amps = copy_without(own->sound, true);
    bool prepared = true;
    for (tw_rig **amp = own->rigs->amps; prepared && amp != own->rigs->amps + count; amp++) {
        prepared = *amp != NULL || make_rig(own, amps, amp);
        if (prepared) {
            restart(*amp);
        }
    }
    tw_rig_file_free(amps);
    return prepared;
}

static const char *name_of(const job *own, tw_file_slot slot)
{
    return rig_setup_slot_name(own->how->setup, own->sound, slot, own->model_name);
}

static void warn_of_assumed_rates(const job *own)
{
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        const tw_model *model = model_in(own->sound, slot);
        if (model != NULL && tw_model_sample_rate(model) == 0 && own->in.format.samplerate != TW_ASSUMED_RATE) {
            say_warning(name_of(own, slot),
                        "the model states no rate, so it is played at %d Hz, which most are made for", TW_ASSUMED_RATE);
        }
    }
}

static bool choose_format(job *own)
{
    if (own->how->channel > 0 && !audio_input_choose_channel(&own->in, own->how->channel)) {
        return false;
    }
    own->format.sample_rate = own->in.format.samplerate;
    own->format.channels = own->in.channels;
    own->format.output_channels = tw_rig_file_wanted_outputs(own->sound, own->in.channels);
    own->format.offline = true;
    warn_of_assumed_rates(own);
    return true;
}

static size_t count_engines(const job *own)
{
    size_t models = 0;
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        models += model_in(own->sound, slot) != NULL;
    }
    const double oversampling = tw_rig_file_get(own->sound, tw_parameter_at(TW_PARAMETER_OVERSAMPLING));
    return own->in.channels * (size_t)oversampling * (models > 0 ? models : 1);
}

/// With two, it cannot be told which is at fault, so the rig has the blame.
static const char *name_of_cabinets(const job *own)
{
    const char *a = name_of(own, TW_SLOT_CABINET);
    const char *b = name_of(own, TW_SLOT_B_CABINET);
    if (a != NULL && b != NULL) {
        return own->model_name;
    }
    return a != NULL ? a : b;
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
                                   own->format.channels + extent.amp_channels, count_engines(own)});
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
                                  .amp_channels = extent.amp_channels,
                                  .model_name = own->model_name,
                                  .in_name = own->in_name,
                                  .pedal_name = name_of(own, TW_SLOT_PEDAL),
                                  .ir_name = name_of_cabinets(own),
                                  .block = how->block,
                                  .tail = tail,
                                  .shows_progress = how->shows_progress && own->in.format.seekable};
    const destination to = {.name = out_name, .force = how->force};
    return audio_output_open(&out, to, format) && audio_output_close(&out, pipeline_run(&setup));
}

bool render_spares_inputs(const rig_options *options, operands inputs, const char *out_name)
{
    bool spared = true;
    for (size_t slot = 0; slot < FILE_SLOTS; slot++) {
        spared = spared && (options->paths[slot] == NULL || output_differs_from(out_name, options->paths[slot]));
    }
    for (size_t i = 0; i < inputs.count; i++) {
        spared = spared && output_differs_from(out_name, inputs.items[i]);
    }
    return spared;
}

bool render_file(const rendering *how, render_rigs *rigs, const tw_rig_file *sound, const char *model_name,
                 const char *in_name, const char *out_name)
{
    job own = {.how = how,
               .sound = sound,
               .model_name = model_name,
               .in_name = in_name,
               .format = TW_RIG_OPTIONS_INIT,
               .rigs = rigs};
    if (!output_spares_rig(out_name, sound) || !audio_input_open(&own.in, is_standard_stream(in_name) ? NULL : in_name,
                                                                 (listener){say_warning_of, &own.in_name})) {
        return false;
    }
    tw_rig_file *nothing = NULL; // The two halves of a rig ignore its bypass.
    if (tw_rig_file_get(sound, tw_parameter_at(TW_PARAMETER_BYPASS)) > 0) {
        say_warning(model_name, "the rig is bypassed, so the output is dry; --set bypass=off plays it");
        must_have_had_memory(tw_rig_file_create(&nothing, NULL) == TW_OK);
        own.sound = nothing;
    }
    const bool done = choose_format(&own) && prepare_rest(&own) && play_into(&own, out_name);
    if (!done) {
        render_rigs_free(rigs); // They may be half made.
    }
    tw_rig_file_free(nothing);
    audio_input_close(&own.in);
    return done;
}
