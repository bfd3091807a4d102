// A rig over a fixed-point build of speexdsp, which rounds the floats that it takes and gives to whole numbers.
#include "support/rigs.h"
#include "support/test.h"

#include <math.h>
#include <speex/speex_resampler.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the linker's --wrap chooses the names.
typedef int process_float(SpeexResamplerState *state, spx_uint32_t channel, const float *in, spx_uint32_t *used,
                          float *out, spx_uint32_t *made);
process_float __real_speex_resampler_process_float, __wrap_speex_resampler_process_float;

int __wrap_speex_resampler_process_float(SpeexResamplerState *state, spx_uint32_t channel, const float *in,
                                         spx_uint32_t *used, float *out, spx_uint32_t *made)
{
    float *whole = zeroed_samples(*used + 1);
    for (size_t i = 0; i < *used; i++) {
        whole[i] = roundf(in[i]);
    }
    const int result = __real_speex_resampler_process_float(state, channel, whole, used, out, made);
    for (size_t i = 0; i < *made; i++) {
        out[i] = roundf(out[i]);
    }
    free(whole);
    return result;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

static void only_gear_that_needs_resampling_is_refused(void **state)
{
    (void)state;
    static const struct {
        double rate;
        size_t oversampling;
        tw_status amp, cabinet;
    } cases[] = {{48000, 1, TW_OK, TW_OK},
                 {48000, 2, TW_ERR_UNSUPPORTED, TW_OK},
                 {44100, 1, TW_ERR_UNSUPPORTED, TW_ERR_UNSUPPORTED}};
    tw_model *model = model_from(AMPLIFIER(1, ""));
    const tw_cabinet_options cabinet = {sizeof cabinet, (const float[]){0.5F}, 1, 48000, NULL};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tw_rig *rig = make_rig(cases[i].rate, 1, false);
        const tw_amp_options amp = {sizeof amp, model, NULL, 1, cases[i].oversampling, false};
        tw_error error;
        assert_int_equal(tw_rig_set_amp(rig, &amp, &error), cases[i].amp);
        if (cases[i].amp != TW_OK) {
            assert_contains(error.message, "speexdsp is a fixed-point build");
        }
        assert_int_equal(tw_rig_set_cabinet(rig, &cabinet, NULL), cases[i].cabinet);
        tw_rig_free(rig);
    }
    tw_model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_gear_that_needs_resampling_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
