// Listing the sets of kernels, and picking one.
#include "engine/kernels/registry.h"
#include "support/test.h"

#include <tonewright/engine.h>

static void exactly_the_sets_that_run_here_are_offered_and_the_first_is_picked(void **state)
{
    (void)state;
#define ROW(name, suits, test) {#name, TW_KERNELS_IF_BUILT(name), test},
    const struct {
        const char *name;
        const tw_kernels *built;
        bool (*runs_here)(void);
    } rows[] = {TW_KERNEL_SETS(ROW)};
    const tw_kernels *fastest = NULL;
    const tw_kernels *kernels = NULL;
    tw_error error;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(tw_kernels_name(i), rows[i].name);
        const bool runs = rows[i].built != NULL && (rows[i].runs_here == NULL || rows[i].runs_here());
        assert_int_equal(tw_kernels_select(rows[i].name, &kernels, &error), runs ? TW_OK : TW_ERR_UNSUPPORTED);
        if (runs) {
            assert_string_equal(kernels->name, rows[i].name);
            fastest = fastest != NULL ? fastest : kernels;
        }
    }
    assert_null(tw_kernels_name(COUNT_OF(rows)));
    assert_int_equal(tw_kernels_select(NULL, &kernels, &error), TW_OK);
    assert_ptr_equal(kernels, fastest);
}

static void an_unknown_name_is_refused_with_every_choice(void **state)
{
    (void)state;
    const tw_kernels *kernels = NULL;
    tw_error error;
    assert_int_equal(tw_kernels_select("mmx", &kernels, &error), TW_ERR_ARGUMENT);
    for (size_t i = 0; tw_kernels_name(i) != NULL; i++) {
        assert_contains(error.message, tw_kernels_name(i));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_the_sets_that_run_here_are_offered_and_the_first_is_picked),
        cmocka_unit_test(an_unknown_name_is_refused_with_every_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
