// Real models and real impulse responses, across rates.
#include "support/audio_files.h"
#include "support/rigs.h"

#include <stdio.h>
#include <unistd.h>

static const double RATES[] = {44100, 48000, 96000, 192000};

static void real_models_sound_the_same_at_any_rate(void **state)
{
    (void)state;
    static const char *const paths[] = {CORPUS "/models/wavenet_a1_standard.nam", CORPUS "/models/A2.nam",
                                        CORPUS "/models/BossLSTM-1x16.nam"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tw_model *model = NULL;
        assert_int_equal(tw_model_load_file(paths[i], NULL, &model, NULL), TW_OK);
        double worst = 0;
        for (size_t k = 0; k < COUNT_OF(RATES); k++) {
            worst = RATES[k] != 48000 ? fmax(worst, error_against_48k(model, RATES[k], true)) : worst;
        }
        print_message("%s: ESR %.1e\n", paths[i], worst);
        assert_near(worst, 0, 1e-5);
        tw_model_free(model);
    }
}

static void real_cabinets_sound_the_same_at_any_rate(void **state)
{
    (void)state;
    static const char *const paths[] = {CORPUS "/ir/bass-amp-44k-mono.wav", CORPUS "/ir/car-speakers-44k-stereo.wav",
                                        CORPUS "/ir/extensible-24-frames.wav", CORPUS "/ir/junk-chunk-first.wav",
                                        CORPUS "/ir/monitor-96k-mono.wav"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        SF_INFO format;
        float *samples = read_audio(paths[i], &format);
        for (sf_count_t t = 0; t < format.frames; t++) {
            samples[t] = samples[t * format.channels];
        }
        double worst = 0;
        for (size_t k = 0; k < COUNT_OF(RATES); k++) {
            worst = fmax(worst, cabinet_error(samples, (size_t)format.frames, format.samplerate, RATES[k]));
        }
        print_message("%s: error %.1e\n", paths[i], worst);
        assert_near(worst, 0, 1e-2);
        free(samples);
    }
}

int main(void)
{
    if (access(CORPUS "/ir", R_OK) != 0) {
        puts("Skipped: there is no corpus at " CORPUS);
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_models_sound_the_same_at_any_rate),
        cmocka_unit_test(real_cabinets_sound_the_same_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
