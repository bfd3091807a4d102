// The tuner, on plucked strings.
#include "player/stage.h"

#include <complex.h>

enum { LOW_B = 23, LOW_E = 40, TWENTY_FOURTH_FRET = 88 };

typedef struct string {
    double hertz;       ///< Of the first partial.
    double stiffness;   ///< The coefficient of inharmonicity.
    double fundamental; ///< The first partial's gain.
    double pluck;       ///< Where, as a share of its length.
} string;

/// As a pickup near the bridge hears it, over hiss and mains hum. High partials die sooner.
static float *pluck(string played, double rate, size_t frames, rng *random)
{
    float *samples = zeroed_samples(frames);
    rng_fill(random, samples, frames, 3e-4);
    for (size_t i = 0; i < frames; i++) {
        samples[i] += (float)(2e-4 * sin(2 * M_PI * 50 * (double)i / rate));
    }
    for (int k = 1; k <= 30; k++) {
        const double hertz = k * played.hertz * sqrt((1 + played.stiffness * k * k) / (1 + played.stiffness));
        const double level = 0.3 * sin(M_PI * k * played.pluck) * sin(M_PI * k * 0.12) / k;
        const double complex turn = cexp((2 * M_PI * hertz * (double complex)I - (0.7 + hertz / 500)) / rate);
        double complex phasor =
            level * (k == 1 ? played.fundamental : 1) * cexp(rng_uniform(random, 0, 6) * (double complex)I);
        for (size_t i = 0; i < frames && hertz < 0.45 * rate; i++) {
            samples[i] += (float)creal(phasor);
            phasor *= turn;
        }
    }
    return samples;
}

static player *start_tuner(double rate)
{
    player *self = start_bare((player_options){.host_works = true});
    load(self, PLAYER_MODEL, "half.nam");
    assert_true(player_set_format(self, (player_format){rate, 1, 1}));
    player_set_tuner(self, true);
    return self;
}

static player_tuning hear(player *self, float *samples, size_t frames)
{
    player_process(self, (const float *[]){samples}, (float *[]){samples}, frames);
    player_work(self);
    return player_get_tuning(self);
}

static void it_is_within_a_cent_from_the_low_b_to_the_24th_fret(void **state)
{
    (void)state;
    static const double rates[] = {44100, 48000, 96000};
    rng random = {1};
    double worst = 0;
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        player *self = start_tuner(rates[r]);
        for (int note = LOW_B; note <= TWENTY_FOURTH_FRET; note++) {
            const double cents = rng_uniform(&random, -45, 45);
            const string played = {440 * pow(2, (note - 69 + cents / 100) / 12),
                                   rng_uniform(&random, 2e-5, note < LOW_E ? 6e-4 : 3e-4),
                                   (double[]){1, 0.3, 0.05}[(r + (size_t)note) % 3], rng_uniform(&random, 0.1, 0.25)};
            const size_t part = (size_t)(0.4 * rates[r]);
            float *samples = pluck(played, rates[r], 2 * part, &random);
            for (size_t i = 0; i < 2; i++) {
                const player_tuning found = hear(self, samples + i * part, part);
                assert_int_equal(found.note, note);
                worst = fmax(worst, fabs((double)found.cents - cents));
            }
            free(samples);
        }
        player_free(self);
    }
    print_message("The largest error is %.2f cents.\n", worst);
    assert_true(worst < 1);
}

static void silence_noise_and_broken_samples_are_no_note(void **state)
{
    (void)state;
    player *self = start_tuner(RATE);
    float *samples = zeroed_samples(RATE);
    assert_true(hear(self, samples, RATE).frequency == 0);
    rng_fill(&(rng){1}, samples, RATE, 0.5);
    samples[100] = NAN;
    assert_true(hear(self, samples, RATE).frequency == 0);
    for (size_t i = 0; i < RATE; i++) {
        samples[i] = (float)(0.1 * sin(2 * M_PI * 110 * (double)i / RATE));
    }
    player_process(self, (const float *[]){samples}, (float *[]){samples}, RATE);
    assert_true(player_get_tuning(self).frequency == 0); // Only the worker analyses.
    player_work(self);
    assert_near((double)player_get_tuning(self).frequency, 110, 0.01);
    free(samples);
    player_free(self);
}

static void it_mutes_without_a_click(void **state)
{
    (void)state;
    player *self = start_tuner(RATE);
    heard so_far = play_steady(self, 0.1, (heard){0.5, 0});
    assert_near(so_far.last, 0, 0);
    player_set_tuner(self, false);
    so_far = play_steady(self, 0.1, so_far);
    assert_near(so_far.last, 0.5, 0);
    assert_true(so_far.largest_step < 0.002);
    player_free(self);
}

int main(void)
{
    prepare_stage("tuner");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_within_a_cent_from_the_low_b_to_the_24th_fret),
        cmocka_unit_test(silence_noise_and_broken_samples_are_no_note),
        cmocka_unit_test(it_mutes_without_a_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
