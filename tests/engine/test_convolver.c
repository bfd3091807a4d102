// Partitioned convolution against the plain sum, around each length where its method or partition changes.
#include "engine/convolver.h"
#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { LONG_RESPONSE = 800001 }; ///< The shortest whose direct part is longer than a partition.

static size_t longest = LONG_RESPONSE; ///< An argument shortens it, for emulated processors.

static void assert_convolves(const tw_kernels *kernels, size_t count)
{
    rng random = {count};
    const size_t frames = count + 5000;
    float *taps = zeroed_samples(count);
    float *in = zeroed_samples(frames);
    float *out = zeroed_samples(frames);
    rng_fill(&random, taps, count, 1 / sqrt((double)count));
    rng_fill(&random, in, frames, 1);

    tw_arena arena = {0};
    tw_convolver *convolver = tw_convolver_create(&arena, tw_response_create(&arena, kernels, taps, count, 0.25F));
    tw_convolver_process(convolver, in, out, 3001);
    tw_convolver_reset(convolver);
    for (size_t done = 0, size = 0; done < frames; done += size) {
        size = rng_between(&random, 0, frames - done < 700 ? frames - done : 700);
        tw_convolver_process(convolver, in + done, out + done, size);
    }

    for (size_t t = 0; t < frames; t += 1 + count / (count < LONG_RESPONSE ? 300 : 30)) {
        double expected = 0.25;
        for (size_t k = 0; k < count && k <= t; k++) {
            expected += (double)taps[k] * (double)in[t - k];
        }
        if (!(fabs((double)out[t] - expected) < 5e-6)) {
            fail_msg("%zu taps, %s kernels: frame %zu is %g, not %g", count, kernels->name, t, (double)out[t],
                     expected);
        }
    }
    tw_arena_free(arena);
    free(taps);
    free(in);
    free(out);
}

static void every_length_matches_the_plain_sum(void **state)
{
    (void)state;
    const size_t lengths[] = {1, 2, 63, 64, 65, 1024, 1025, 1280, 1281, 16384, 16385, 96000, longest};
    for (const char *const *name = runnable_kernels(); *name != NULL; name++) {
        const tw_kernels *kernels = NULL;
        tw_error error;
        assert_int_equal(tw_kernels_select(*name, &kernels, &error), TW_OK);
        for (size_t i = 0; i < COUNT_OF(lengths); i++) {
            assert_convolves(kernels, lengths[i]);
        }
    }
}

static const tw_response *noise_response(tw_arena *arena, size_t count)
{
    const tw_kernels *kernels = NULL;
    tw_error error;
    assert_int_equal(tw_kernels_select(NULL, &kernels, &error), TW_OK);
    float *taps = zeroed_samples(count);
    rng_fill(&(rng){count}, taps, count, 1);
    const tw_response *response = tw_response_create(arena, kernels, taps, count, 0);
    free(taps);
    return response;
}

/// Plays the same noise through both, in calls of different sizes.
static void assert_play_alike(tw_convolver *a, tw_convolver *b, rng *random)
{
    enum { FRAMES = 9000 };
    static float in[FRAMES];
    static float whole[FRAMES];
    rng_fill(random, in, FRAMES, 1);
    tw_convolver_process(a, in, whole, FRAMES);
    for (size_t done = 0, size = 0; done < FRAMES; done += size) {
        size = rng_between(random, 1, FRAMES - done < 100 ? FRAMES - done : 100);
        tw_convolver_process(b, in + done, in + done, size);
    }
    assert_memory_equal(in, whole, sizeof in);
}

static void play_constant(tw_convolver *convolver, size_t frames)
{
    float *samples = zeroed_samples(frames);
    for (size_t i = 0; i < frames; i++) {
        samples[i] = 0.3F;
    }
    tw_convolver_process(convolver, samples, samples, frames);
    free(samples);
}

static void copying_and_idling_are_exact_around_the_transforms(void **state)
{
    (void)state;
    const size_t lengths[] = {3000, longest};
    // Where the idling starts, before a multiple of every partition, and how long it lasts.
    static const size_t idles[][2] = {{100, 70}, {30, 10}, {30, 30}, {30, 4090}, {0, 5}, {0, 4095}};
    rng random = {1};
    for (size_t i = 0; i < COUNT_OF(lengths) * COUNT_OF(idles); i++) {
        const size_t count = lengths[i % COUNT_OF(lengths)];
        const size_t *idle = idles[i / COUNT_OF(lengths)];
        tw_arena arena = {0};
        const tw_response *response = noise_response(&arena, count);
        tw_convolver *playing = tw_convolver_create(&arena, response);
        tw_convolver *idling = tw_convolver_create(&arena, response);
        play_constant(playing, 4096 - idle[0]);
        tw_convolver_copy(idling, playing);
        assert_play_alike(playing, idling, &random);

        play_constant(playing, (tw_response_memory(count) / 4096 + 4) * 4096 - 9000);
        tw_convolver_copy(idling, playing);
        play_constant(playing, idle[1]);
        tw_convolver_idle(idling, idle[1]);
        assert_play_alike(playing, idling, &random);
        tw_arena_free(arena);
    }
}

int main(int argc, char **argv)
{
    longest = argc > 1 ? strtoul(argv[1], NULL, 10) : longest;
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_length_matches_the_plain_sum),
                                       cmocka_unit_test(copying_and_idling_are_exact_around_the_transforms)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
