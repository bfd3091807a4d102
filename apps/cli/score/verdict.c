#include "cli/score/verdict.h"

#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/model/compare_sound.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { DIGITS = 6, VERDICT_SIZE = 512 };

typedef struct grade {
    double below; ///< Its ESR.
    const char *name, *words;
} grade;

static const grade GRADES[] = {
    {ESR_HARD_TO_HEAR, "excellent", "Excellent: the capture is very hard to tell from the recording."},
    {ESR_CLOSE, "good", "Good: the capture is close, with small differences side by side."},
    {ESR_SIMILAR, "fair", "Fair: the capture has the recording's character, but differs audibly."},
    {ESR_RECOGNISABLE, "poor", "Poor: the capture is clearly unlike the recording."},
    {HUGE_VAL, "different",
     "Different: this is the same performance, but through other gear or settings, or DRY and REAL are swapped."}};

static const grade UNRELATED = {
    0, "unrelated",
    "These recordings do not belong together: at no delay does REAL follow what the model makes of DRY. REAL must be "
    "that very take, played through the real amp."};

static const grade *grade_of(const score *result)
{
    const grade *found = GRADES;
    while (found->below < HUGE_VAL && result->esr >= found->below) {
        found++;
    }
    return result->related ? found : &UNRELATED;
}

/// Returns the band whose level is furthest off, of those that can be heard, or NULL if all are close.
static const band_score *worst_band(const score *result)
{
    const double audible_db = 1.5;
    const band_score *worst = NULL;
    for (const band_score *band = result->bands; band < result->bands + SCORE_BANDS; band++) {
        const bool heard = band->share * fmax(1, pow(10, band->level_db / 10)) > 1e-3;
        if (heard && fabs(band->level_db) > (worst != NULL ? fabs(worst->level_db) : audible_db)) {
            worst = band;
        }
    }
    return worst;
}

/// `separator` comes between its sentences.
static void write_verdict(const score *result, const char *separator, char text[VERDICT_SIZE])
{
    const grade *found = grade_of(result);
    snprintf(text, VERDICT_SIZE, "%s", found->words);
    if (found == &UNRELATED || found == GRADES) {
        return;
    }
    const band_score *worst = worst_band(result);
    if (worst != NULL) {
        snprintf(text + strlen(text), VERDICT_SIZE - strlen(text), "%sThe model has %.1f dB too %s in the %s.",
                 separator, fabs(worst->level_db), worst->level_db > 0 ? "much" : "little", worst->name);
    }
    if (result->esr_after_filter < result->esr / 4) {
        snprintf(text + strlen(text), VERDICT_SIZE - strlen(text),
                 "%sMost of the difference is a filter, such as a cabinet or an EQ that only one of them has.",
                 separator);
    }
}

static double gain_db(const score *result)
{
    return 20 * log10(fabs(result->gain));
}

/// So that a figure that rounds to nothing has no minus sign.
static double to_tenths(double number)
{
    return round(10 * number) / 10 + 0.0;
}

static void print_esr(const char *heading, double esr, const char *remark)
{
    printf("%-17s %.3g", heading, esr);
    if (esr > 0) {
        printf(" (%.1f dB)", to_tenths(10 * log10(esr)));
    }
    puts(remark);
}

void print_score(const score *result)
{
    char verdict[VERDICT_SIZE];
    write_verdict(result, "\n", verdict);
    puts(verdict);
    if (!result->related) {
        return;
    }
    const double rate = result->difference.rate;
    const double late = (double)result->late.frames + result->late.fraction;
    putchar('\n');
    print_esr("ESR:", result->esr, ", with delay, polarity and gain matched");
    print_esr("ESR before gain:", result->esr_before_gain, "");
    printf("%-17s the recording is %.*f frames (%.2f ms) %s\n", "Delay:", result->late.fraction != 0 ? 2 : 0,
           fabs(late), fabs(late) * 1000 / rate, late < 0 ? "early" : "late");
    printf("%-17s %s\n", "Polarity:", result->gain < 0 ? "inverted" : "the same");
    printf("%-17s the recording is %.2f dB %s than the model\n", "Gain:", fabs(gain_db(result)),
           gain_db(result) <= -0.005 ? "quieter" : "louder");
    printf("%-17s %.1f s at %.0f Hz\n", "Compared:", (double)result->difference.frames / rate, rate);
    printf("\n%-9s  %13s  %14s  %9s  %13s\n", "Band", "Hz", "Share of sound", "ESR", "Model's level");
    for (const band_score *band = result->bands; band < result->bands + SCORE_BANDS; band++) {
        if (!isnan(band->share)) {
            printf("%-9s  %4.0f to %5.0f  %13.1f%%  %9.3g  %+10.1f dB\n", band->name, band->low_hz, band->high_hz,
                   100 * band->share, band->esr, to_tenths(band->level_db));
        }
    }
}

static void put_alignment(json_object *root, const score *result)
{
    static const char *const keys[] = {"offset", "offset_fraction", "gain_db", "inverted"};
    if (!result->related) {
        for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
            put_text(root, keys[i], NULL);
        }
        return;
    }
    put_value(root, keys[0], json_object_new_int64(result->late.frames));
    put_number(root, keys[1], result->late.fraction, DIGITS);
    put_number(root, keys[2], gain_db(result), DIGITS);
    put_flag(root, keys[3], result->gain < 0);
}

void print_score_json(const score *result)
{
    char verdict[VERDICT_SIZE];
    write_verdict(result, " ", verdict);
    json_object *root = must_have(json_object_new_object());
    put_text(root, "verdict", verdict);
    put_text(root, "grade", grade_of(result)->name);
    put_alignment(root, result);
    put_number(root, "esr", result->esr, DIGITS);
    put_number(root, "esr_before_gain", result->esr_before_gain, DIGITS);
    put_count(root, "frames", result->difference.frames);
    put_count(root, "sample_rate", result->difference.rate);
    json_object *bands = put_value(root, "bands", json_object_new_array());
    for (const band_score *band = result->bands; result->related && band < result->bands + SCORE_BANDS; band++) {
        if (!isnan(band->share)) {
            json_object *row = push_object(bands);
            put_text(row, "name", band->name);
            put_number(row, "low_hz", band->low_hz, DIGITS);
            put_number(row, "high_hz", band->high_hz, DIGITS);
            put_number(row, "share", band->share, DIGITS);
            put_number(row, "esr", band->esr, DIGITS);
            put_number(row, "level_db", band->level_db, DIGITS);
        }
    }
    print_json(root);
    json_object_put(root);
}
