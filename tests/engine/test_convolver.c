// Partitioned convolution against the plain sum, around each length where its method or partition changes.
#include "engine/convolver.h"
#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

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

    for (size_t t = 0; t < frames; t += 1 + count / 300) {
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
    static const size_t lengths[] = {1, 2, 63, 64, 65, 1024, 1025, 1280, 1281, 16384, 16385, 96000};
    for (const char *const *name = runnable_kernels(); *name != NULL; name++) {
        const tw_kernels *kernels = NULL;
        tw_error error;
        assert_int_equal(tw_kernels_select(*name, &kernels, &error), TW_OK);
        for (size_t i = 0; i < COUNT_OF(lengths); i++) {
            assert_convolves(kernels, lengths[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_length_matches_the_plain_sum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
