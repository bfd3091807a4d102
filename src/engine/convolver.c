#include "engine/convolver.h"

#include "base/numbers.h"
#include "engine/fft.h"

#include <string.h>

enum {
    LONGEST_DIRECT = 1024, ///< Up to here the two transforms alone would cost more than the taps do.
    SHORTEST_PARTITION = 256,
    LONGEST_PARTITION = 4096,
    /// A transform cannot be divided, and at a high rate a longer one would take much of a block's time. So responses
    /// of up to 2 s at 384 kHz keep to this partition.
    LONGEST_ORDINARY_PARTITION = 1024,
    LONGEST_ORDINARY_RESPONSE = 800000
};

struct tw_response {
    const tw_kernels *kernels;
    size_t partition; ///< Frames between transforms, each of which covers two partitions.
    size_t bins;      ///< A spectrum is this many real parts, then this many imaginary ones.
    /// How many frames sooner the forward transform can run than the inverse. The direct part is longer by as many.
    size_t slack;
    size_t direct_taps;
    tw_dense_weights direct; ///< Oldest tap first.
    float bias;
    size_t spectrum_count;
    float *spectra; ///< Of the partitions after the direct part, scaled for the inverse transform.
};

struct tw_convolver {
    const tw_response *response;
    tw_transform *transform;
    float *window;    ///< The slack and the previous partition of input, then the current one.
    float *tail;      ///< Its second half is what the later partitions add to the current output.
    float *past;      ///< A ring of the spectra of earlier windows.
    float *sum;       ///< The spectrum of the next `tail`, so far.
    size_t filled;    ///< Frames in the current partition. A full one is finished when the next frame comes.
    size_t newest;    ///< In `past`.
    size_t known;     ///< Windows in `past` since the last reset. Older ones count as silence.
    size_t summed;    ///< The response's spectra from 1 to this one are in `sum`.
    bool transformed; ///< The current window's spectrum is in `past`, in the slot after the newest.
};

/// The direct part costs in step with the partition and the rest in step with its inverse, so they meet near the root.
static size_t choose_partition(size_t taps)
{
    if (taps <= LONGEST_DIRECT || tw_fft == NULL) {
        return tw_round_up(taps, TW_BLOCK);
    }
    const size_t longest = taps <= LONGEST_ORDINARY_RESPONSE ? LONGEST_ORDINARY_PARTITION : LONGEST_PARTITION;
    size_t partition = SHORTEST_PARTITION;
    while (partition < longest && partition * partition < 4 * taps) {
        partition *= 2;
    }
    return partition;
}

size_t tw_response_floats(size_t count)
{
    return tw_fft != NULL ? 3 * count + 16 * choose_partition(count) : 2 * choose_partition(count);
}

size_t tw_response_memory(size_t count)
{
    return count + 4 * choose_partition(count);
}

static bool fill_spectra(tw_response *response, tw_arena scratch, const float *taps, size_t count)
{
    const size_t partition = response->partition;
    tw_transform *transform = tw_fft->create(&scratch, 2 * partition);
    float *window = tw_arena_take(&scratch, 2 * partition, sizeof(float));
    const bool ready = transform != NULL && window != NULL;
    for (size_t index = 0; ready && index < response->spectrum_count; index++) {
        for (size_t i = 0, tap = response->direct_taps + index * partition; i < partition; i++, tap++) {
            window[i] = tap < count ? taps[tap] / (float)(2 * partition) : 0;
        }
        float *spectrum = response->spectra + index * 2 * response->bins;
        tw_fft->forward(transform, window, spectrum, spectrum + response->bins);
    }
    tw_arena_free(scratch);
    return ready;
}

static const tw_response *create_response(tw_arena *arena, const tw_kernels *kernels, const float *taps, size_t count,
                                          float bias, size_t partition)
{
    const size_t slack = count > LONGEST_ORDINARY_RESPONSE ? TW_BLOCK : 0;
    const size_t direct_taps = tw_min(count, partition + slack);
    const size_t bins = partition + TW_MAX_LANES;
    const size_t spectrum_count = (count - direct_taps + partition - 1) / partition;
    tw_response *response = tw_arena_take(arena, 1, sizeof *response);
    float *reversed = tw_arena_take(arena, direct_taps, sizeof(float));
    float *spectra = tw_arena_take(arena, spectrum_count * 2 * bins, sizeof(float));
    if (response == NULL || reversed == NULL || spectra == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < direct_taps; i++) {
        reversed[i] = taps[direct_taps - 1 - i];
    }
    *response = (tw_response){.kernels = kernels,
                              .partition = partition,
                              .bins = bins,
                              .slack = slack,
                              .direct_taps = direct_taps,
                              .direct = {.matrix = reversed, .bias = &response->bias, .outputs = 1},
                              .bias = bias,
                              .spectrum_count = spectrum_count,
                              .spectra = spectra};
    return spectrum_count == 0 || fill_spectra(response, tw_arena_scratch(arena), taps, count) ? response : NULL;
}

const tw_response *tw_response_create(tw_arena *arena, const tw_kernels *kernels, const float *taps, size_t count,
                                      float bias)
{
    return create_response(arena, kernels, taps, count, bias, choose_partition(count));
}

const tw_response *tw_response_create_direct(tw_arena *arena, const tw_kernels *kernels, const float *taps,
                                             size_t count, float bias)
{
    return create_response(arena, kernels, taps, count, bias, tw_round_up(count, TW_BLOCK));
}

static size_t window_floats(const tw_response *response)
{
    return response->slack + 2 * response->partition + TW_MAX_LANES;
}

size_t tw_convolver_footprint(const tw_response *response)
{
    const size_t window = tw_arena_footprint(window_floats(response) * sizeof(float));
    const size_t direct = tw_arena_footprint(sizeof(tw_convolver)) + window;
    if (response->spectrum_count == 0) {
        return direct;
    }
    const size_t spectrum_size = 2 * response->bins * sizeof(float);
    return direct + tw_fft->footprint(2 * response->partition) + window +
           tw_arena_footprint(response->spectrum_count * spectrum_size) + tw_arena_footprint(spectrum_size);
}

tw_convolver *tw_convolver_create(tw_arena *arena, const tw_response *response)
{
    tw_convolver *convolver = tw_arena_take(arena, 1, sizeof *convolver);
    if (convolver == NULL) {
        return NULL;
    }
    convolver->response = response;
    convolver->window = tw_arena_take(arena, window_floats(response), sizeof(float));
    if (convolver->window == NULL || response->spectrum_count == 0) {
        return convolver->window != NULL ? convolver : NULL;
    }
    convolver->transform = tw_fft->create(arena, 2 * response->partition);
    convolver->tail = tw_arena_take(arena, window_floats(response), sizeof(float));
    convolver->past = tw_arena_take(arena, response->spectrum_count * 2 * response->bins, sizeof(float));
    convolver->sum = tw_arena_take(arena, 2 * response->bins, sizeof(float));
    if (convolver->transform == NULL || convolver->tail == NULL || convolver->past == NULL || convolver->sum == NULL) {
        return NULL;
    }
    // Touching the pages now spares the audio thread their faults.
    memset(convolver->past, 0, response->spectrum_count * 2 * response->bins * sizeof(float));
    tw_fft->forward(convolver->transform, convolver->window, convolver->sum, convolver->sum + response->bins);
    tw_fft->inverse(convolver->transform, convolver->sum, convolver->sum + response->bins, convolver->tail);
    tw_convolver_reset(convolver);
    return convolver;
}

void tw_convolver_reset(tw_convolver *convolver)
{
    const tw_response *response = convolver->response;
    memset(convolver->window, 0, window_floats(response) * sizeof(float));
    if (response->spectrum_count > 0) {
        memset(convolver->tail, 0, window_floats(response) * sizeof(float));
        memset(convolver->sum, 0, 2 * response->bins * sizeof(float));
    }
    convolver->filled = 0;
    convolver->newest = 0;
    convolver->known = 0;
    convolver->summed = 0;
    convolver->transformed = false;
}

/// The spectrum of the window `age` partitions before the newest.
static float *past_window(const tw_convolver *convolver, size_t age)
{
    const tw_response *response = convolver->response;
    const size_t slot = (convolver->newest + response->spectrum_count - age) % response->spectrum_count;
    return convolver->past + slot * 2 * response->bins;
}

/// Where the current window's spectrum goes: over the oldest, which no product needs any more.
static float *next_window(const tw_convolver *convolver)
{
    return past_window(convolver, convolver->response->spectrum_count - 1);
}

void tw_convolver_copy(tw_convolver *convolver, const tw_convolver *source)
{
    const tw_response *response = convolver->response;
    const size_t spectrum_bytes = 2 * response->bins * sizeof(float);
    convolver->filled = source->filled;
    convolver->newest = source->newest;
    convolver->known = source->known;
    convolver->summed = source->summed;
    convolver->transformed = source->transformed;
    memcpy(convolver->window, source->window, window_floats(response) * sizeof(float));
    if (response->spectrum_count == 0) {
        return;
    }
    memcpy(convolver->tail, source->tail, window_floats(response) * sizeof(float));
    memcpy(convolver->sum, source->sum, spectrum_bytes);
    if (source->transformed) {
        memcpy(next_window(convolver), next_window(source), spectrum_bytes);
    }
    for (size_t age = 0; age < source->known; age++) {
        memcpy(past_window(convolver, age), past_window(source, age), spectrum_bytes);
    }
}

/// Adds the response's spectrum `index` times that of the window `age` partitions before the newest.
static void add_product(tw_convolver *convolver, size_t index, size_t age)
{
    const tw_response *response = convolver->response;
    response->kernels->multiply_spectra(response->spectra + index * 2 * response->bins, past_window(convolver, age),
                                        convolver->sum, response->bins);
}

/// Does the share of the products that is due `filled` frames into a partition.
static void add_due_products(tw_convolver *convolver, size_t filled)
{
    const tw_response *response = convolver->response;
    const size_t due =
        tw_min((size_t)((uint64_t)(response->spectrum_count - 1) * filled / response->partition), convolver->known);
    for (; convolver->summed < due; convolver->summed++) {
        add_product(convolver, convolver->summed + 1, convolver->summed);
    }
}

/// Does the work for the next partition's tail that is due by now.
static void prepare_tail(tw_convolver *convolver)
{
    const tw_response *response = convolver->response;
    add_due_products(convolver, convolver->filled);
    if (!convolver->transformed && convolver->filled + response->slack >= response->partition) {
        float *spectrum = next_window(convolver);
        tw_fft->forward(convolver->transform, convolver->window, spectrum, spectrum + response->bins);
        convolver->transformed = true;
    }
}

static void finish_tail(tw_convolver *convolver)
{
    const tw_response *response = convolver->response;
    convolver->newest = (convolver->newest + 1) % response->spectrum_count;
    convolver->known = tw_min(convolver->known + 1, response->spectrum_count);
    add_product(convolver, 0, 0);
    tw_fft->inverse(convolver->transform, convolver->sum, convolver->sum + response->bins, convolver->tail);
    memset(convolver->sum, 0, 2 * response->bins * sizeof(float));
    convolver->summed = 0;
    convolver->transformed = false;
}

static void start_partition(tw_convolver *convolver)
{
    const tw_response *response = convolver->response;
    if (response->spectrum_count > 0) {
        finish_tail(convolver);
    }
    memmove(convolver->window, convolver->window + response->partition,
            (response->slack + response->partition) * sizeof(float));
    convolver->filled = 0;
}

void tw_convolver_process(tw_convolver *convolver, const float *in, float *out, size_t frames)
{
    const tw_response *response = convolver->response;
    const size_t partition = response->partition;
    for (size_t done = 0, count = 0; done < frames; done += count) {
        // Waiting until now keeps the inverse transform out of the call that had the forward one.
        if (convolver->filled == partition) {
            start_partition(convolver);
        }
        count = tw_min(tw_min(frames - done, TW_BLOCK), partition - convolver->filled);
        const size_t now = partition + convolver->filled;
        float *input = convolver->window + response->slack + now;
        memcpy(input, in + done, count * sizeof(float));

        // Rows that lie one sample apart are the taps of a filter.
        const tw_operand history = {input + 1 - response->direct_taps, 1, response->direct_taps};
        float result[TW_BLOCK];
        const tw_dense_job job = {.weights = &response->direct,
                                  .operands = &history,
                                  .operand_count = 1,
                                  .addend = {response->spectrum_count > 0 ? convolver->tail + now : NULL, 0},
                                  .out = {result, 0}};
        tw_run_dense(response->kernels, &job, count);
        memcpy(out + done, result, count * sizeof(float));

        convolver->filled += count;
        if (response->spectrum_count > 0) {
            prepare_tail(convolver);
        }
    }
}

void tw_convolver_idle(tw_convolver *convolver, size_t frames)
{
    const tw_response *response = convolver->response;
    // Every window is now the same, and so is every partition's sum. It is finished once, and waits for new sound.
    if (response->spectrum_count > 0) {
        add_due_products(convolver, tw_min(convolver->filled + frames, response->partition));
    }
    convolver->transformed = convolver->transformed && convolver->filled + frames < response->partition;
    // The place in the partition decides how later samples round, so it moves on as if they had been played.
    convolver->filled = (convolver->filled + frames) % response->partition;
}
