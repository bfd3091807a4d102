// An engine that rests in silence must play just what one that never rests does, but for an LSTM's last bits.
#include "engine/plan.h"
#include "support/play.h"
#include "support/random_model.h"
#include "support/rng.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BURST = 150 };

// Every step of a program goes through one of the kernels, so counting calls of these shows whether it ran.
static const tw_kernels *real_kernels;
static size_t kernel_calls;

static void counted_dense(const tw_dense_job *job, size_t frames)
{
    kernel_calls++;
    real_kernels->dense(job, frames);
}

static void counted_lstm(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    kernel_calls++;
    tw_run_lstm(real_kernels, weights, state, in, out, frames);
}

static void counted_narrower_dense(const tw_dense_job *job, size_t frames)
{
    kernel_calls++;
    real_kernels->narrower->dense(job, frames);
}

static void counted_narrower_lstm(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    kernel_calls++;
    real_kernels->narrower->lstm(weights, state, in, out, frames);
}

static float *play(const tw_plan *plan, const float *in, size_t frames, uint64_t seed)
{
    const size_t inputs = plan->program.input.count;
    const size_t outputs = plan->program.output.count;
    tw_engine *engine = make_engine(plan);
    float *out = zeroed_samples(frames * outputs);
    rng random = {seed};
    for (size_t done = 0, count = 0; done < frames; done += count) {
        count = rng_between(&random, 1, 200);
        count = count < frames - done ? count : frames - done;
        tw_engine_process(engine, in + done * inputs, out + done * outputs, count);
    }
    tw_engine_free(engine);
    return out;
}

/// A burst, a gap just short of a rest, a burst, a rest, and a burst that starts in one channel.
static float *bursts(const tw_program *program, uint64_t seed, size_t *frames)
{
    rng random = {seed};
    const size_t inputs = program->input.count;
    const size_t rest = program->frames_to_rest + (program->recurrent ? 1500 : 0);
    const size_t second = BURST + rng_between(&random, rest / 2, rest + 100);
    const size_t third = second + BURST + rest + rng_between(&random, 400, 700);
    *frames = third + BURST + program->frames_to_rest;
    float *in = zeroed_samples(*frames * inputs);
    rng_fill(&random, in, BURST * inputs, 1);
    rng_fill(&random, in + second * inputs, BURST * inputs, 1);
    rng_fill(&random, in + third * inputs, BURST * inputs, 1);
    in[(third - 100) * inputs + rng_between(&random, 0, inputs - 1)] = 0.5F;
    in[(third - 200) * inputs] = -0.0F;
    in[(third - 201) * inputs] = FLT_MIN / 2;
    return in;
}

static void assert_rest_changes_nothing(tw_plan *plan, uint64_t seed)
{
    size_t frames = 0;
    float *in = bursts(&plan->program, seed, &frames);
    float *resting = play(plan, in, frames, seed);
    const size_t frames_to_rest = plan->program.frames_to_rest;
    plan->program.frames_to_rest = SIZE_MAX / 2;
    float *restless = play(plan, in, frames, ~seed);
    plan->program.frames_to_rest = frames_to_rest;
    for (size_t i = 0; i < frames * plan->program.output.count; i++) {
        assert_true(resting[i] == restless[i]);
    }
    free(in);
    free(resting);
    free(restless);
}

static bool comes_to_rest(tw_plan *plan)
{
    const tw_program *program = &plan->program;
    const size_t widest = program->input.count + program->output.count;
    const size_t frames = program->frames_to_rest + (program->recurrent ? 3 * program->frames_to_rest + 20000 : 200);
    float *samples = zeroed_samples(frames * widest);
    rng_fill(&(rng){1}, samples, (size_t)8 * program->input.count, 1);
    tw_engine *engine = make_engine(plan);

    real_kernels = program->kernels;
    tw_kernels counting = *real_kernels;
    counting.dense = counted_dense;
    counting.lstm = counted_lstm;
    tw_kernels counting_narrower;
    if (real_kernels->narrower != NULL) {
        counting_narrower = *real_kernels->narrower;
        counting_narrower.dense = counted_narrower_dense;
        counting_narrower.lstm = counted_narrower_lstm;
        counting.narrower = &counting_narrower;
    }
    plan->program.kernels = &counting;
    kernel_calls = 0;
    tw_engine_process(engine, samples, samples, frames);
    const size_t before = kernel_calls;
    memset(samples, 0, frames * widest * sizeof(float));
    tw_engine_process(engine, samples, samples, frames);
    plan->program.kernels = real_kernels;
    tw_engine_free(engine);
    free(samples);
    return before > 0 && kernel_calls == before;
}

static void rests_in_silence_and_plays_the_same(void **state)
{
    (void)state;
    enum { SEEDS = 8 };
    for (int kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        size_t rested = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            json_object *json = random_model((random_kind)kind, seed);
            tw_model *model = load_json(json);
            tw_plan *plan = make_plan(model, 1, NULL);
            assert_rest_changes_nothing(plan, seed);
            // An LSTM may really move for ever, and a convolver calls kernels of its own.
            const bool rests = comes_to_rest(plan);
            assert_true(rests || plan->program.recurrent || plan->program.convolver_count > 0);
            rested += rests;
            tw_plan_free(plan);
            tw_model_free(model);
            json_object_put(json);
        }
        assert_true(rested > 0 || kind == RANDOM_LINEAR);
    }
}

/// `quoted` is a model with a Linear one of 3000 taps and a bias, whose weights are at `pointer`.
static void assert_long_filter_rests(const char *quoted, const char *pointer)
{
    enum { TAPS = 3000 };
    char *text = unquote(quoted);
    json_object *json = json_tokener_parse(text);
    json_object *weights = NULL;
    assert_int_equal(json_pointer_get(json, pointer, &weights), 0);
    rng random = {1};
    for (size_t i = 0; i <= TAPS; i++) {
        json_object_array_add(weights, json_object_new_double(rng_uniform(&random, -1, 1)));
    }
    tw_model *model = load_json(json);
    tw_plan *plan = make_plan(model, 1, NULL);
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_rest_changes_nothing(plan, seed);
    }
    tw_plan_free(plan);
    tw_model_free(model);
    json_object_put(json);
    free(text);
}

#define LONG_FILTER FILTER(",'weights':[],'config':{'receptive_field':3000,'bias':true}")

static void a_filter_long_enough_for_transforms_resumes_with_the_same_rounding(void **state)
{
    (void)state;
    assert_long_filter_rests(LONG_FILTER, "/weights");
}

static void a_long_filter_rests_on_the_offset_of_the_amp_before_it(void **state)
{
    (void)state;
    assert_long_filter_rests(SEQUENTIAL(WAVENET("") "," LONG_FILTER), "/config/models/1/weights");
}

/// The weights are rows for the input, forget, candidate and output gates, their biases, the first hidden vector and
/// cell, and the head.
#define LSTM(units, weights)                                                                                         \
    FILTER(",'architecture':'LSTM','sample_rate':1000,'config':{'num_layers':1,'input_size':1,'hidden_size':" #units \
           "},'weights':[" weights "]")

static void assert_pauses_alike_however_it_is_cut(tw_model *model)
{
    tw_plan *plan = make_plan(model, 1, NULL);
    const size_t gap = 3 * plan->program.frames_to_rest + 9001;
    const size_t frames = 3 * (BURST + gap);
    float *in = zeroed_samples(frames);
    for (size_t start = 0; start < frames; start += BURST + gap) {
        rng_fill(&(rng){start}, in + start, BURST, 1);
    }
    float *expected = play_mono(plan, in, frames, 1);
    assert_true(expected[gap] == expected[gap + 1]);
    for (uint64_t seed = 0; seed < 8; seed++) {
        float *out = play(plan, in, frames, seed);
        assert_memory_equal(out, expected, frames * sizeof(float));
        free(out);
    }

    plan->program.frames_to_rest = SIZE_MAX / 2;
    float *restless = play(plan, in, frames, 1);
    assert_true(restless[gap] != restless[gap + 1]);
    for (size_t i = 0; i < frames; i++) {
        assert_true(fabsf(expected[i] - restless[i]) < 1e-5F);
    }
    free(in);
    free(expected);
    free(restless);
    tw_plan_free(plan);
    tw_model_free(model);
}

/// One unit changes sign at every frame, by a few of the output's last bits. The other follows the input.
#define FLICKERING                                                                                                 \
    LSTM(2, "0,0,0, 0,0,0,  0,0,0, 0,0,0,  0,-1e9,0, 1,0,0,  0,0,0, 0,0,0,  -14.5,30, -30,-30, 1,0, 30,30,  0,0, " \
            "0,0,  1,1,0.25")

static void an_lstm_that_only_flickers_rests(void **state)
{
    (void)state;
    assert_pauses_alike_however_it_is_cut(model_from(FLICKERING));
    assert_pauses_alike_however_it_is_cut(
        model_from(SEQUENTIAL_WITH(FLICKERING "," FILTER(",'sample_rate':1000"), ",'sample_rate':1000")));
}

static void an_lstm_that_really_moves_plays_on(void **state)
{
    (void)state;
    enum { FRAMES = 150000 };
    static const char *const models[] = {
        // It changes sign at every frame, so it looks still at every checkpoint.
        LSTM(1, "0,0, 0,0, 0,-1e9, 0,0,  -9,-30,1,30,  0,0,  1,0"),
        // It drifts so slowly that it never goes further than flicker does.
        LSTM(1, "0,0, 0,0, 0,0, 0,0,  30,30,1e-12,30,  0,0,  1,0"),
        // Two cells turn each other, once in 60,000 frames.
        LSTM(2, "0,0,0, 0,0,0,  0,0,0, 0,0,0,  0,0,1e-4, 0,-1e-4,0,  0,0,0, 0,0,0,  30,30, 30,30, 0,0, 30,30,  0,0, "
                "1e-4,0,  1,0,0"),
    };
    float *silence = zeroed_samples(FRAMES);
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        tw_model *model = model_from(models[i]);
        tw_plan *plan = make_plan(model, 1, NULL);
        float *out = play(plan, silence, FRAMES, i);
        assert_true(out[FRAMES - 1] != out[FRAMES - 1000]);
        free(out);
        tw_plan_free(plan);
        tw_model_free(model);
    }
    free(silence);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rests_in_silence_and_plays_the_same),
        cmocka_unit_test(a_filter_long_enough_for_transforms_resumes_with_the_same_rounding),
        cmocka_unit_test(a_long_filter_rests_on_the_offset_of_the_amp_before_it),
        cmocka_unit_test(an_lstm_that_only_flickers_rests),
        cmocka_unit_test(an_lstm_that_really_moves_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
