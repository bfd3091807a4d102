// Comparing models by their sound.
#include "cli/model/compare_sound.h"
#include "support/rigs.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <math.h>

static double esr_between(const char *first, const char *second, tw_status expected)
{
    tw_model *a = model_from(first);
    tw_model *b = model_from(second);
    sound_difference found;
    tw_error error;
    assert_int_equal(compare_sound(a, b, 1, &found, &error), expected);
    tw_model_free(a);
    tw_model_free(b);
    return found.esr;
}

static void the_error_is_measured_against_the_first_model(void **state)
{
    (void)state;
    // A tenth more gain is an error of a hundredth of the energy, whatever the signal.
    assert_true(fabs(esr_between(FILTER(""), FILTER(",'weights':[0.55,-2.2]"), TW_OK) - 0.01) < 1e-6);
    assert_true(esr_between(WAVENET(""), NEST(WAVENET("")), TW_OK) == 0);
    esr_between(FILTER(""), FILTER(",'config':{'receptive_field':2,'bias':false,'out_channels':2}"),
                TW_ERR_UNSUPPORTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_error_is_measured_against_the_first_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
