// The caller's allocator in the full library, and the fixed one by itself. tests/core has more.
#include "support/convert.h"
#include "support/rng.h"
#include "support/test.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct counts {
    size_t made, live;
} counts;

static void *allocate_counted(void *context, size_t size, bool temporary)
{
    (void)temporary;
    ((counts *)context)->made++;
    ((counts *)context)->live++;
    void *memory = malloc(size);
    assert_non_null(memory);
    return memset(memory, 0xFF, size);
}

static void release_counted(void *context, void *memory)
{
    ((counts *)context)->live--;
    free(memory);
}

static float *play(const tw_model *model, tw_engine *engine)
{
    enum { FRAMES = 3000 };
    const size_t count = FRAMES * (tw_model_input_channels(model) + tw_model_output_channels(model));
    float *samples = zeroed_samples(count);
    rng_fill(&(rng){1}, samples, count, 1);
    tw_engine_process(engine, samples, samples, FRAMES);
    return samples;
}

static void assert_same_sound_in_own_memory(const tw_model *usual, size_t longest_block)
{
    counts seen = {0};
    const tw_allocator allocator = {allocate_counted, release_counted, &seen};
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    loading.allocator = planning.allocator = &allocator;
    planning.longest_block = longest_block;
    const written file = write_model(usual, options_for(TW_FORMAT_NAMB, NULL));
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    assert_int_equal(tw_model_load_memory(file.data, file.size, &loading, &model, NULL), TW_OK);
    assert_int_equal(tw_plan_create(model, &planning, &plan, NULL), TW_OK);
    const size_t before = seen.made;
    tw_engine *engine = make_engine(plan);
    assert_int_equal(seen.made, before + 1); // tw_memory_needed() counts on that.

    tw_plan *usual_plan = make_plan(usual, 1, NULL);
    tw_engine *usual_engine = make_engine(usual_plan);
    float *expected = play(usual, usual_engine);
    float *found = play(model, engine);
    assert_memory_equal(found, expected, 3000 * tw_model_output_channels(model) * sizeof(float));
    free(found);
    free(expected);
    tw_engine_free(usual_engine);
    tw_plan_free(usual_plan);
    tw_engine_free(engine);
    tw_plan_free(plan);
    tw_model_free(model);
    free(file.data);
    assert_int_equal(seen.live, 0);
}

static void every_kind_of_model_lives_in_the_callers_memory_with_any_longest_block(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)5 * RANDOM_KIND_COUNT; seed++) {
        tw_model *model = load_random((random_kind)(seed % RANDOM_KIND_COUNT), seed);
        assert_same_sound_in_own_memory(model, (size_t)(seed * 7 % 80));
        tw_model_free(model);
    }
}

static void the_fixed_allocator_keeps_blocks_apart_and_reuses_them(void **state)
{
    (void)state;
    enum { SIZE = 20000, SLOTS = 16 };
    static unsigned char buffer[SIZE];
    const tw_allocator pool = tw_fixed_allocator(buffer + 3, SIZE - 3);
    unsigned char *blocks[SLOTS] = {NULL};
    size_t sizes[SLOTS] = {0};
    size_t refusals = 0;
    rng random = {1};
    for (size_t turn = 0; turn < 5000 + SLOTS; turn++) {
        const size_t slot = turn < 5000 ? rng_between(&random, 0, SLOTS - 1) : turn - 5000;
        if (blocks[slot] != NULL) {
            for (size_t i = 0; i < sizes[slot]; i++) {
                assert_int_equal(blocks[slot][i], slot);
            }
            pool.release(pool.context, blocks[slot]);
            blocks[slot] = NULL;
        } else if (turn < 5000) {
            sizes[slot] = rng_between(&random, 1, 4000);
            blocks[slot] = pool.allocate(pool.context, sizes[slot], slot % 3 == 0);
            refusals += blocks[slot] == NULL;
        }
        if (blocks[slot] != NULL) {
            assert_int_equal((uintptr_t)blocks[slot] % alignof(max_align_t), 0);
            memset(blocks[slot], (int)slot, sizes[slot]);
        }
    }
    assert_in_range(refusals, 1, 1500);
    assert_null(pool.allocate(pool.context, SIZE_MAX, false));
    assert_non_null(pool.allocate(pool.context, SIZE - 200, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_model_lives_in_the_callers_memory_with_any_longest_block),
        cmocka_unit_test(the_fixed_allocator_keeps_blocks_apart_and_reuses_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
