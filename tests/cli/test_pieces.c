// How `render` cuts a recording, for more cores, channels and hours than a test can play.
#include "cli/render/pieces.h"
#include "support/rng.h"
#include "support/test.h"

static const tw_rig_extent A2 = {.amp_period = 1, .amp_memory = 6348};
static const uint64_t HOUR = (uint64_t)3600 * 48000;

static void every_plan_is_aligned_and_fits_in_memory(void **state)
{
    (void)state;
    static const size_t periods[] = {0, 1, 160, 4096, 18816, 1411232};
    rng random = {1};
    for (size_t i = 0; i < 20000; i++) {
        const size_t channels = (size_t)1 << rng_between(&random, 0, 3);
        const piece_needs needs = {rng_between(&random, 1, 64),
                                   rng_next(&random) >> rng_between(&random, 2, 63),
                                   {.amp_period = periods[i % COUNT_OF(periods)],
                                    .amp_memory = rng_between(&random, 1, (size_t)1 << rng_between(&random, 1, 22))},
                                   2 * channels,
                                   channels << rng_between(&random, 0, 2)};
        const piece_plan plan = plan_pieces(&needs);
        assert_in_range(plan.threads, 1, needs.most_threads);
        const size_t length = piece_length(&plan, rng_next(&random) % (needs.frames + 2));
        assert_true(length > 0 && length >= plan.warm_up && length <= plan.longest);
        const size_t buffers = plan.held * (plan.longest + plan.warm_up) * needs.channels * sizeof(float);
        const size_t engines = (plan.warm_up > 0 ? plan.threads : 1) * needs.engines;
        assert_true(buffers + (engines << 20U) <= 40 << 20);
        if (needs.extent.amp_period == 0) {
            assert_int_equal(plan.warm_up, 0);
        } else if (plan.warm_up > 0) {
            assert_true(plan.warm_up >= needs.extent.amp_memory);
            assert_true(plan.warm_up % needs.extent.amp_period == 0 && length % needs.extent.amp_period == 0);
        }
    }
}

static void a_long_recording_uses_the_cores_and_wastes_little(void **state)
{
    (void)state;
    for (size_t cores = 2; cores <= 16; cores++) {
        const piece_plan plan = plan_pieces(&(piece_needs){cores, HOUR, A2, 2, 1});
        assert_int_equal(plan.threads, cores);
        assert_true(plan.warm_up > 0 && 16 * plan.warm_up < piece_length(&plan, 0));
        assert_true(piece_length(&plan, HOUR - 50000) < 30000);
    }
    assert_int_equal(plan_pieces(&(piece_needs){16, 10000, A2, 2, 1}).threads, 1);
    assert_int_equal(plan_pieces(&(piece_needs){16, HOUR, A2, 1200, 600}).threads, 1); // So one rig is enough.
    const piece_plan forgetful = plan_pieces(&(piece_needs){2, HOUR, {.amp_period = 1, .amp_memory = 2}, 2, 1});
    assert_true(piece_length(&forgetful, 0) > 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plan_is_aligned_and_fits_in_memory),
        cmocka_unit_test(a_long_recording_uses_the_cores_and_wastes_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
