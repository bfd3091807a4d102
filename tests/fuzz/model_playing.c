#include "fuzz/model_playing.h"

#include "base/numbers.h"
#include "fuzz/contracts.h"
#include "model/model.h"
#include "model/tensors.h"

#include <math.h>

enum { FRAMES = 300, USUAL_WORK = 1000000, MOST_WORK = 100 * USUAL_WORK };

typedef struct workload {
    double per_frame, past_samples, lookback;
    bool recurrent;
} workload;

static void weigh_tensor(void *context, const char *prefix, const tw_tensor *tensor, const float *values)
{
    (void)prefix, (void)values;
    workload *load = context;
    const double lookback = (double)(tensor->taps - 1) * (double)tensor->dilation;
    load->per_frame += (double)tw_tensor_size(tensor) + 16;
    load->past_samples += lookback * (double)(tensor->columns * tensor->groups);
    load->lookback += lookback;
    load->recurrent = load->recurrent || tensor->role == TW_ROLE_GATES;
}

static workload weigh(const tw_model *model)
{
    workload load = {0};
    tw_tensors_walk_nested(&model->network, weigh_tensor, &load);
    return load;
}

bool can_afford(const tw_model *model)
{
    const workload load = weigh(model);
    // With an LSTM anywhere, the whole network is played for half a second and its lookback before it is ready.
    const double settling = load.recurrent ? tw_model_sample_rate(model) / 2 + load.lookback : 0;
    const double channels = (double)(tw_model_input_channels(model) + tw_model_output_channels(model));
    const double work = (load.per_frame + 16 * channels) * (FRAMES + settling) + 16 * load.past_samples;
    return work < MOST_WORK && rng_chance(&dice, USUAL_WORK / work);
}

/// Noise that starts late and ends early, with some samples that are no numbers.
static float *make_input(size_t channels, size_t room)
{
    float *samples = zeroed_samples(FRAMES * room);
    rng_fill(&(rng){1}, samples + 10 * channels, FRAMES / 3 * channels, 1);
    samples[20 * channels] = NAN;
    samples[30 * channels] = -INFINITY;
    return samples;
}

/// A NaN's sign and payload are not promised.
static written as_comparable(float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        samples[i] = isnan(samples[i]) ? NAN : samples[i];
    }
    return (written){(uint8_t *)samples, count * sizeof(float)};
}

static written play_twice(tw_engine *engine, size_t inputs, size_t outputs)
{
    float *in = make_input(inputs, inputs);
    float *in_blocks = zeroed_samples(FRAMES * outputs);
    for (size_t done = 0, frames = 0; done < FRAMES; done += frames) {
        frames = tw_min(FRAMES - done, rng_between(&dice, 0, rng_chance(&dice, 0.5) ? 9 : 140));
        tw_engine_process(engine, in + done * inputs, in_blocks + done * outputs, frames);
    }
    tw_engine_reset(engine);
    float *in_place = make_input(inputs, tw_max(inputs, outputs));
    tw_engine_process(engine, in_place, in_place, FRAMES);
    const written sound = as_comparable(in_blocks, FRAMES * outputs);
    REQUIRE(same_bytes(bytes_of(sound), bytes_of(as_comparable(in_place, FRAMES * outputs))));
    free(in);
    free(in_place);
    return sound;
}

/// Returns NULL if the model is refused.
static tw_plan *try_planning(const tw_model *model, double quality, const char *kernels)
{
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    options.kernels = kernels;
    tw_plan *plan = NULL;
    tw_error error;
    const tw_status status = tw_plan_create(model, &options, &plan, &error);
    tw_size_info size = TW_SIZE_INFO_INIT;
    REQUIRE(status == tw_model_get_size(model, quality, &size, NULL) || status == TW_ERR_LIMIT);
    REQUIRE((status == TW_OK) == (plan != NULL));
    if (status != TW_OK) {
        check_refusal(status, &error);
    }
    return plan;
}

void check_planning(const tw_model *model, double quality, const char *kernels)
{
    if (!weigh(model).recurrent) {
        tw_plan_free(try_planning(model, quality, kernels));
    }
}

written check_engine(const tw_model *model, double quality, const char *kernels)
{
    tw_plan *plan = try_planning(model, quality, kernels);
    if (plan == NULL) {
        return (written){0};
    }
    tw_error error;
    tw_engine *engine = NULL;
    require_ok(tw_engine_create(plan, &engine, &error), &error);
    const written sound = play_twice(engine, tw_model_input_channels(model), tw_model_output_channels(model));
    tw_engine_free(engine);
    tw_plan_free(plan);
    return sound;
}

static written play_rig(tw_rig *rig, size_t inputs, size_t outputs, rng *random)
{
    tw_controls controls = TW_CONTROLS_INIT;
    controls.output_mode = (tw_output_mode)rng_between(random, TW_OUTPUT_RAW, TW_OUTPUT_CALIBRATED);
    controls.calibrate_input = rng_chance(random, 0.5);
    controls.gate = controls.dc_blocker = rng_chance(random, 0.5);
    controls.bass = rng_uniform(random, 0, 10);
    tw_rig_set_controls(rig, &controls);

    float *in = make_input(1, 1);
    float *out = zeroed_samples(FRAMES * outputs);
    float **rows = calloc(inputs + outputs, sizeof *rows);
    REQUIRE(rows != NULL);
    for (size_t i = 0; i < inputs + outputs; i++) {
        rows[i] = i < inputs ? in : out + (i - inputs) * FRAMES;
    }
    for (size_t frames = 1; frames <= FRAMES; frames += FRAMES - 1) {
        tw_rig_process(rig, (const float *const *)rows, rows + inputs, frames);
        for (size_t i = 0; i < FRAMES * outputs; i++) {
            REQUIRE(isfinite(out[i]));
        }
    }
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    REQUIRE(tw_rig_get_extent(rig, &extent, NULL) == TW_OK);
    free(rows);
    free(in);
    return as_comparable(out, FRAMES * outputs);
}

written check_rig(const tw_model *model, rng *random)
{
    static const double rates[] = {48000, 48000, 44100, 96000, TW_LOWEST_RATE, TW_HIGHEST_RATE};
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.sample_rate = rates[rng_between(random, 0, TW_COUNT_OF(rates) - 1)];
    format.channels = tw_model_input_channels(model);
    format.output_channels = tw_model_output_channels(model);
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = model;
    amp.pedal = rng_chance(random, 0.25) ? model : NULL;
    amp.quality = rng_uniform(random, 0, 1);
    amp.oversampling = rng_chance(random, 0.25) ? 2 * rng_between(random, 1, 2) : 1;

    tw_rig *rig = NULL;
    tw_error error;
    require_ok(tw_rig_create(&format, &rig, &error), &error);
    const tw_status status = tw_rig_set_amp(rig, &amp, &error);
    if (status != TW_OK) {
        check_refusal(status, &error);
    }
    const written sound = play_rig(rig, format.channels, format.output_channels, random);
    tw_rig_free(rig);
    return sound;
}
