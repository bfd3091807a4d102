// Every kernel of every set, against plain C in double precision. Each test is run once for each set.
#include "base/numbers.h"
#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"
#include "wide_kernels.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const tw_kernels *kernels;

// A signal has a past, then the block, and a spare row that no kernel may touch.
enum { PAST = 32, STRIDE = PAST + TW_BLOCK + TW_MAX_LANES, MOST_CHANNELS = 33 };

typedef struct history {
    _Alignas(TW_MAX_LANES * sizeof(float)) float at[MOST_CHANNELS + 1][STRIDE];
} history;

/// What a block should hold.
typedef struct block {
    double at[MOST_CHANNELS][TW_BLOCK];
} block;

static void fill(rng *random, history *rows)
{
    for (size_t row = 0; row <= MOST_CHANNELS; row++) {
        rng_fill(random, rows->at[row], STRIDE, 1);
    }
}

static tw_rows rows_of(history *rows)
{
    return (tw_rows){&rows->at[0][PAST], STRIDE};
}

static double sample(const history *rows, size_t row, size_t frame, size_t lag)
{
    return (double)rows->at[row][PAST + frame - lag];
}

static void assert_block_near(const history *found, const block *expected, size_t channels, double tolerance)
{
    for (size_t row = 0; row < channels; row++) {
        for (size_t frame = 0; frame < TW_BLOCK; frame++) {
            assert_near(sample(found, row, frame, 0), expected->at[row][frame], tolerance);
        }
    }
}

/// A shorter block must give the bits that a whole one does, and leave the past and the next row as they were.
static void assert_same_start(const history *found, const history *whole, const history *before, size_t channels,
                              size_t frames)
{
    for (size_t row = 0; row < channels; row++) {
        assert_memory_equal(found->at[row], before->at[row], PAST * sizeof(float));
        assert_memory_equal(&found->at[row][PAST], &whole->at[row][PAST], frames * sizeof(float));
    }
    assert_memory_equal(found->at[channels], before->at[channels], STRIDE * sizeof(float));
}

/// Visits every size that has a function of its own, and then every count of the narrowest vectors.
static size_t next_size(size_t frames)
{
    return frames + (frames < 5 ? 1 : 4);
}

/// Takes turns with the narrower set, if there is one, because handing it a block must not change a bit.
static const tw_kernels *either_set(size_t turn)
{
    return kernels->narrower != NULL && turn % 2 == 0 ? kernels->narrower : kernels;
}

static double sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

static double leaky(double x, double slope)
{
    return x < 0 ? x * slope : x;
}

static double plain_curve(tw_curve curve, double x, float slope)
{
    if (curve == TW_CURVE_NONE) {
        return x;
    }
    return curve == TW_CURVE_TANH ? tanh(x) : leaky(x, (double)slope);
}

static void check_dense(size_t outputs, tw_curve curve, bool with_addend)
{
    enum { INPUTS = 5, LAG = 3 };
    rng random = {outputs};
    float matrix[(INPUTS + 1) * MOST_CHANNELS];
    float bias[MOST_CHANNELS];
    float slopes[MOST_CHANNELS];
    static history in;
    static history before;
    rng_fill(&random, matrix, COUNT_OF(matrix), 1);
    rng_fill(&random, bias, COUNT_OF(bias), 1);
    rng_fill(&random, slopes, COUNT_OF(slopes), 1);
    fill(&random, &in);
    fill(&random, &before);

    static block expected;
    for (size_t row = 0; row < outputs; row++) {
        for (size_t frame = 0; frame < TW_BLOCK; frame++) {
            double sum = (double)bias[row] + (with_addend ? sample(&before, row, frame, 0) : 0);
            for (size_t input = 0; input <= INPUTS; input++) {
                sum += (double)matrix[input * outputs + row] * sample(&in, input, frame, input < INPUTS ? LAG : 0);
            }
            expected.at[row][frame] = plain_curve(curve, sum, slopes[row]);
        }
    }

    static history out;
    static history whole;
    const tw_dense_weights weights = {matrix, bias, slopes, outputs, curve};
    const tw_operand operands[] = {{&in.at[0][PAST - LAG], STRIDE, INPUTS}, {&in.at[INPUTS][PAST], STRIDE, 1}};
    const tw_dense_job job = {&weights, operands, 2, with_addend ? rows_of(&out) : (tw_rows){0}, rows_of(&out)};
    out = before;
    kernels->dense(&job, TW_BLOCK);
    assert_block_near(&out, &expected, outputs, 2e-6);
    whole = out;
    for (size_t frames = 1; frames <= TW_BLOCK; frames = next_size(frames)) {
        for (size_t turn = 0; turn < 2; turn++) {
            out = before;
            either_set(turn)->dense(&job, frames);
            assert_same_start(&out, &whole, &before, outputs, frames);
        }
    }
}

static void dense_matches_plain_c_in_every_tile(void **state)
{
    (void)state;
    for (size_t outputs = 1; outputs <= 17; outputs++) {
        for (int curve = TW_CURVE_NONE; curve <= TW_CURVE_TANH; curve++) {
            check_dense(outputs, (tw_curve)curve, false);
            check_dense(outputs, (tw_curve)curve, true);
        }
    }
}

// The first layer reads one input. The second has taps inside even the shortest blocks, and the last has no residual.
enum { LAYERS = 4, TAPS = 3 };
enum { INPUT, CONDITION, SUM, ACTIVATED, PATH, SIGNALS = PATH + LAYERS };
static const uint32_t dilations[LAYERS] = {2, 1, 13, 3};

typedef struct stack_signals {
    history of[SIGNALS];
} stack_signals;

/// Returns the weights, which the caller frees. There are no more than the kernels may read.
static float *make_layer(rng *random, uint32_t index, size_t channels, tw_plain_layer *layer)
{
    const size_t inputs = index == 0 ? 1 : channels;
    const size_t mix_floats = (3 + TAPS * inputs) * channels;
    const size_t count = mix_floats + (1 + channels) * channels + kernels->lanes;
    float *weights = zeroed_samples(count);
    rng_fill(random, weights, count, 1 / sqrt((double)(TAPS * channels)));
    *layer = (tw_plain_layer){.mix = weights,
                              .residual = index + 1 < LAYERS ? weights + mix_floats : NULL,
                              .inputs = (uint32_t)inputs,
                              .lookback = (TAPS - 1) * dilations[index],
                              .dilation = dilations[index],
                              .source = index == 0 ? INPUT : PATH + index,
                              .base = PATH + index,
                              .out = index + 1 < LAYERS ? PATH + index + 1 : INPUT};
    return weights;
}

static double plain_activation(const tw_layer_stack *stack, const tw_plain_layer *layer, const stack_signals *signals,
                               size_t channel, size_t frame)
{
    const size_t channels = stack->channels;
    const float *weight = layer->mix + channel;
    double sum = (double)weight[0] + (double)weight[channels] * sample(&signals->of[CONDITION], 0, frame, 0);
    weight += 2 * channels;
    for (size_t tap = 0; tap < TAPS; tap++) {
        const size_t lag = layer->lookback - tap * layer->dilation;
        for (size_t input = 0; input < layer->inputs; input++, weight += channels) {
            sum += (double)*weight * sample(&signals->of[layer->source], input, frame, lag);
        }
    }
    return plain_curve(stack->curve, sum, *weight);
}

/// Each layer is checked from the source that the kernel gave it, so errors do not add up.
static void assert_stack_is_plain_c(const tw_layer_stack *stack, const stack_signals *found, const history *sum_before)
{
    const size_t channels = stack->channels;
    static block activated;
    static block sum;
    static block out;
    for (const tw_plain_layer *layer = stack->layers; layer != stack->layers + LAYERS; layer++) {
        for (size_t i = 0; i < channels * TW_BLOCK; i++) {
            const size_t row = i / TW_BLOCK;
            const size_t frame = i % TW_BLOCK;
            const double so_far = layer == stack->layers ? sample(sum_before, row, frame, 0) : sum.at[row][frame];
            activated.at[row][frame] = plain_activation(stack, layer, found, row, frame);
            sum.at[row][frame] = so_far + activated.at[row][frame];
        }
        for (size_t i = 0; layer->residual != NULL && i < channels * TW_BLOCK; i++) {
            const size_t row = i / TW_BLOCK;
            const size_t frame = i % TW_BLOCK;
            out.at[row][frame] = (double)layer->residual[row] + sample(&found->of[layer->base], row, frame, 0);
            for (size_t input = 0; input < channels; input++) {
                out.at[row][frame] +=
                    (double)layer->residual[(1 + input) * channels + row] * activated.at[input][frame];
            }
        }
        if (layer->residual != NULL) {
            assert_block_near(&found->of[layer->out], &out, channels, 2e-6);
        }
    }
    assert_block_near(&found->of[SUM], &sum, channels, 4e-6);
}

static void check_layers(size_t channels, tw_curve curve)
{
    rng random = {channels};
    tw_plain_layer layers[LAYERS];
    float *weights[LAYERS];
    for (uint32_t i = 0; i < LAYERS; i++) {
        weights[i] = make_layer(&random, i, channels, &layers[i]);
    }
    tw_layer_stack stack = {layers, LAYERS, (uint32_t)channels, curve, CONDITION, ACTIVATED, SUM, false};
    static stack_signals before;
    static stack_signals now;
    static stack_signals whole;
    static float activated[MOST_CHANNELS * TW_BLOCK];
    tw_cursor cursors[SIGNALS];
    for (size_t i = 0; i < SIGNALS; i++) {
        fill(&random, &before.of[i]);
        cursors[i] = (tw_cursor){.now = rows_of(&now.of[i]).data, .stride = STRIDE, .reach = PAST};
    }
    cursors[ACTIVATED] = (tw_cursor){.now = activated, .stride = TW_BLOCK};

    now = before;
    kernels->layers(&stack, cursors, TW_BLOCK);
    assert_stack_is_plain_c(&stack, &now, &before.of[SUM]);
    whole = now;
    for (size_t frames = 1; frames <= TW_BLOCK; frames = next_size(frames)) {
        stack.wide_is_cheap = frames > TW_BLOCK - TW_MAX_LANES / 2; // It matters only to blocks of four wide vectors.
        for (size_t turn = kernels->narrower == NULL; turn < 2; turn++) {
            now = before;
            either_set(turn)->layers(&stack, cursors, frames);
            for (size_t i = 0; i < SIGNALS; i++) {
                assert_same_start(&now.of[i], &whole.of[i], &before.of[i], channels, frames);
            }
        }
    }
    for (size_t i = 0; i < LAYERS; i++) {
        free(weights[i]);
    }
}

static void layers_match_plain_c_in_every_tile(void **state)
{
    (void)state;
    static const size_t widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 20, 24, 27, 32, MOST_CHANNELS};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        check_layers(widths[i], TW_CURVE_TANH);
        check_layers(widths[i], TW_CURVE_LEAKY);
    }
}

static double plain_activate(const tw_activation *activation, size_t row, double x)
{
    const double size = fabs(x);
    const double low = (double)activation->low;
    const double high = (double)activation->high;
    switch (activation->kind) {
    case TW_TANH:
        return tanh(x);
    case TW_HARDTANH:
        return fmax(-1, fmin(1, x));
    case TW_FASTTANH:
        return x * (2.45550750702956 * (1 + size) + (0.893229853513558 + 0.821226666969744 * size) * x * x) /
               (2.44506634652299 + (2.44506634652299 + x * x) * fabs(x + 0.814642734961073 * x * size));
    case TW_RELU:
    case TW_LEAKY_RELU:
    case TW_PRELU:
        return leaky(x, (double)tw_activation_slope(activation, row));
    case TW_SIGMOID:
        return sigmoid(x);
    case TW_SILU:
        return x * sigmoid(x);
    case TW_HARDSWISH:
        return x * fmax(0, fmin(6, x + 3)) / 6;
    case TW_LEAKY_HARDTANH:
        return fmax(low, fmin(high, x)) + fmin(x - low, 0) * (double)activation->low_slope +
               fmax(x - high, 0) * (double)activation->high_slope;
    case TW_SOFTSIGN:
        break;
    }
    return x / (1 + size);
}

static void check_pointwise(tw_pointwise operation, const tw_activation *activation)
{
    enum { ROWS = 3 };
    static history in[3];
    static history before;
    static block expected;
    rng random = {1};
    for (size_t i = 0; i < COUNT_OF(in); i++) {
        fill(&random, &in[i]);
    }
    fill(&random, &before);
    for (size_t row = 0; row < ROWS; row++) {
        rng_fill(&random, in[0].at[row], STRIDE, 4);
        for (size_t frame = 0; frame < TW_BLOCK; frame++) {
            const double a = sample(&in[0], row, frame, 0);
            const double b = sample(&in[1], row, frame, 0);
            const double c = sample(&in[2], row, frame, 0);
            const double results[] = {[TW_POINTWISE_ACTIVATE] = plain_activate(activation, row, a),
                                      [TW_POINTWISE_ADD] = a + b,
                                      [TW_POINTWISE_MULTIPLY] = a * b,
                                      [TW_POINTWISE_MULTIPLY_ADD] = a * b + c,
                                      [TW_POINTWISE_BLEND] = a * b + (1 - a) * c};
            expected.at[row][frame] = results[operation];
        }
    }
    static history out;
    static history whole;
    const tw_pointwise_job job = {operation,       activation,      ROWS,         rows_of(&in[0]),
                                  rows_of(&in[1]), rows_of(&in[2]), rows_of(&out)};
    out = before;
    kernels->pointwise(&job, TW_BLOCK);
    assert_block_near(&out, &expected, ROWS, 2e-6);
    whole = out;
    for (size_t frames = 1; frames <= TW_BLOCK; frames++) {
        out = before;
        either_set(frames)->pointwise(&job, frames);
        assert_same_start(&out, &whole, &before, ROWS, frames);
    }
}

static void pointwise_matches_plain_c(void **state)
{
    (void)state;
    static const float slopes[] = {0.25F, -0.5F, 1.5F};
    for (int kind = TW_TANH; kind <= TW_SOFTSIGN; kind++) {
        const tw_activation activation = {
            (tw_activation_kind)kind, 0.1F, -0.5F, 1.5F, 0.2F, kind == TW_PRELU ? slopes : NULL, COUNT_OF(slopes)};
        check_pointwise(TW_POINTWISE_ACTIVATE, &activation);
    }
    for (int operation = TW_POINTWISE_ADD; operation <= TW_POINTWISE_BLEND; operation++) {
        check_pointwise((tw_pointwise)operation, &(tw_activation){0});
    }
}

static double worst_error(tw_activation_kind kind, double (*exact)(double))
{
    double worst = 0;
    for (int part = -2000; part < 2000; part++) {
        float in[TW_BLOCK];
        float out[TW_BLOCK];
        for (int i = 0; i < TW_BLOCK; i++) {
            in[i] = (float)(part * TW_BLOCK + i) / 5000;
        }
        in[0] = part % 2 == 0 ? FLT_MAX : -FLT_MAX;
        const tw_rows rows = {in, 0};
        kernels->pointwise(
            &(tw_pointwise_job){TW_POINTWISE_ACTIVATE, &(tw_activation){.kind = kind}, 1, rows, rows, rows, {out, 0}},
            TW_BLOCK);
        for (size_t i = 0; i < TW_BLOCK; i++) {
            assert_true(isfinite(out[i]));
            worst = fmax(worst, fabs((double)out[i] - exact((double)in[i])));
        }
    }
    return worst;
}

static void tanh_and_sigmoid_are_within_their_stated_error(void **state)
{
    (void)state;
    assert_true(worst_error(TW_TANH, tanh) < 4e-7);
    assert_true(worst_error(TW_SIGMOID, sigmoid) < 2e-7);
}

enum { MOST_LSTM_LAYERS = 3, MOST_UNITS = 48 };

typedef struct plain_lstm_layer {
    double cell[MOST_UNITS], hidden[MOST_UNITS];
} plain_lstm_layer;

static void plain_lstm_frame(const float *weights, size_t lanes, const double *input, size_t inputs, size_t units,
                             plain_lstm_layer *layer)
{
    const size_t columns = 1 + inputs + units;
    double values[1 + 2 * MOST_UNITS] = {1};
    memcpy(values + 1, input, inputs * sizeof(double));
    memcpy(values + 1 + inputs, layer->hidden, units * sizeof(double));
    for (size_t unit = 0; unit < units; unit++) {
        const float *own = weights + unit / lanes * columns * TW_LSTM_GATES * lanes + unit % lanes;
        double gates[TW_LSTM_GATES] = {0};
        for (size_t i = 0; i < columns * TW_LSTM_GATES; i++) {
            gates[i % TW_LSTM_GATES] += (double)own[i * lanes] * values[i / TW_LSTM_GATES];
        }
        layer->cell[unit] = sigmoid(gates[TW_LSTM_FORGET]) * layer->cell[unit] +
                            sigmoid(gates[TW_LSTM_INPUT]) * tanh(gates[TW_LSTM_CANDIDATE]);
        layer->hidden[unit] = sigmoid(gates[TW_LSTM_OUTPUT]) * tanh(layer->cell[unit]);
    }
}

static void plain_lstm(const tw_lstm_weights *lstm, const history *in, block *out)
{
    const size_t lanes = tw_min(kernels->lanes, lstm->padded);
    plain_lstm_layer layers[MOST_LSTM_LAYERS] = {0};
    for (size_t frame = 0; frame < TW_BLOCK; frame++) {
        const double input[] = {sample(in, 0, frame, 0), sample(in, 1, frame, 0)};
        plain_lstm_frame(lstm->layers[0], lanes, input, lstm->inputs, lstm->hidden, &layers[0]);
        for (size_t i = 1; i < lstm->layer_count; i++) {
            plain_lstm_frame(lstm->layers[i], lanes, layers[i - 1].hidden, lstm->hidden, lstm->hidden, &layers[i]);
        }
        for (size_t output = 0; output < lstm->outputs; output++) {
            const float *head = lstm->head + output * (lstm->padded + 1);
            out->at[output][frame] = (double)head[lstm->padded];
            for (size_t unit = 0; unit < lstm->hidden; unit++) {
                out->at[output][frame] += (double)head[unit] * layers[lstm->layer_count - 1].hidden[unit];
            }
        }
    }
}

static void play_lstm(const tw_lstm_weights *lstm, history *in, history *out, size_t at_a_time)
{
    float *state = zeroed_samples(lstm->layer_count * TW_LSTM_STATE_ROWS * lstm->padded);
    for (size_t done = 0; done < TW_BLOCK; done += at_a_time) {
        kernels->lstm(lstm, state, (tw_rows){rows_of(in).data + done, STRIDE},
                      (tw_rows){rows_of(out).data + done, STRIDE}, tw_min(at_a_time, TW_BLOCK - done));
    }
    free(state);
}

static void check_lstm(size_t channels, size_t layer_count, size_t units, size_t lanes)
{
    rng random = {units};
    const size_t padded = tw_round_up(units, lanes);
    static float gates[MOST_LSTM_LAYERS][MOST_UNITS * (1 + 2 * MOST_UNITS) * TW_LSTM_GATES];
    const float *layers[MOST_LSTM_LAYERS];
    for (size_t i = 0; i < layer_count; i++) {
        rng_fill(&random, gates[i], COUNT_OF(gates[i]), 1 / sqrt((double)units));
        layers[i] = gates[i];
    }
    float head[2 * (MOST_UNITS + 1)] = {0};
    for (size_t output = 0; output < channels; output++) {
        rng_fill(&random, head + output * (padded + 1), units, 1);
        rng_fill(&random, head + output * (padded + 1) + padded, 1, 1);
    }
    const tw_lstm_weights lstm = {channels, channels, units, layer_count, padded, layers, head};
    static history in;
    static history before;
    static history whole;
    static history out;
    static block expected;
    fill(&random, &in);
    fill(&random, &before);
    plain_lstm(&lstm, &in, &expected);
    whole = before;
    play_lstm(&lstm, &in, &whole, TW_BLOCK);
    assert_block_near(&whole, &expected, channels, 3e-6);
    for (size_t at_a_time = 1; at_a_time <= 3; at_a_time++) {
        out = before;
        play_lstm(&lstm, &in, &out, at_a_time);
        assert_same_start(&out, &whole, &before, channels, TW_BLOCK);
    }
}

static void lstm_matches_plain_c_at_any_size(void **state)
{
    (void)state;
    const size_t lanes = tw_max(kernels->lanes, 4); // With one lane too, there must be both odd and even sizes.
    const size_t sizes[] = {1, lanes - 1, lanes, lanes + 1, 2 * lanes, 3 * lanes - 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t layer_count = 1; layer_count <= MOST_LSTM_LAYERS; layer_count++) {
            check_lstm(1, layer_count, sizes[i], lanes);
            check_lstm(2, layer_count, sizes[i], lanes);
        }
    }
    for (size_t units = 1; lanes == TW_MAX_LANES && units <= lanes / 2; units++) {
        check_lstm(1, 2, units, lanes / 2); // Both layers share a vector.
    }
}

static void copy_back_moves_just_the_frames_asked_for(void **state)
{
    (void)state;
    enum { ROWS = 3, DISTANCE = 53 };
    static history found;
    static history expected;
    for (size_t frames = TW_MAX_LANES; frames <= DISTANCE; frames += TW_MAX_LANES) {
        fill(&(rng){frames}, &found);
        expected = found;
        for (size_t row = 0; row < ROWS; row++) {
            memcpy(expected.at[row], expected.at[row] + DISTANCE, frames * sizeof(float));
        }
        kernels->copy_back((tw_rows){found.at[0], STRIDE}, ROWS, frames, DISTANCE);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

static void multiply_spectra_matches_plain_c(void **state)
{
    (void)state;
    enum { BINS = 3 * TW_MAX_LANES };
    float a[2 * BINS];
    float b[2 * BINS];
    float before[2 * BINS];
    float sum[2 * BINS];
    rng random = {1};
    rng_fill(&random, a, COUNT_OF(a), 1);
    rng_fill(&random, b, COUNT_OF(b), 1);
    rng_fill(&random, before, COUNT_OF(before), 1);
    memcpy(sum, before, sizeof sum);
    kernels->multiply_spectra(a, b, sum, BINS);
    for (size_t re = 0, im = BINS; re < BINS; re++, im++) {
        assert_near((double)sum[re], (double)(before[re] + a[re] * b[re] - a[im] * b[im]), 1e-6);
        assert_near((double)sum[im], (double)(before[im] + a[re] * b[im] + a[im] * b[re]), 1e-6);
    }
}

static int test_set(const tw_kernels *set)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_matches_plain_c_in_every_tile),
        cmocka_unit_test(layers_match_plain_c_in_every_tile),
        cmocka_unit_test(pointwise_matches_plain_c),
        cmocka_unit_test(tanh_and_sigmoid_are_within_their_stated_error),
        cmocka_unit_test(lstm_matches_plain_c_at_any_size),
        cmocka_unit_test(copy_back_moves_just_the_frames_asked_for),
        cmocka_unit_test(multiply_spectra_matches_plain_c),
    };
    kernels = set;
    printf("Kernels: %s\n", set->name);
    return cmocka_run_group_tests_name(set->name, tests, NULL, NULL);
}

int main(void)
{
    int failures = test_set(&wide_kernels);
    for (const char *const *name = runnable_kernels(); *name != NULL; name++) {
        const tw_kernels *set = NULL;
        tw_error error;
        failures += tw_kernels_select(*name, &set, &error) == TW_OK ? test_set(set) : 1;
    }
    return failures;
}
