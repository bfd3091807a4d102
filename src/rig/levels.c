#include "rig/levels.h"

#include <math.h>

static const double NORMAL_LOUDNESS_DB = -18;
static const double LARGEST_CORRECTION_DB = 120; // A file can state any number, and the gain must stay finite.

static double correction(double decibels)
{
    return isnan(decibels) ? 0 : fmax(-LARGEST_CORRECTION_DB, fmin(decibels, LARGEST_CORRECTION_DB));
}

static double calibrated_output_db(const tw_levels *levels, const tw_controls *controls)
{
    return correction(levels->output_dbu - controls->interface_dbu);
}

double tw_levels_input_db(const tw_levels *levels, const tw_controls *controls)
{
    return controls->calibrate_input ? correction(controls->interface_dbu - levels->input_dbu) : 0;
}

double tw_levels_output_db(const tw_levels *levels, const tw_controls *controls)
{
    if (controls->output_mode == TW_OUTPUT_NORMALIZED) {
        return correction(NORMAL_LOUDNESS_DB - levels->loudness);
    }
    return controls->output_mode == TW_OUTPUT_CALIBRATED ? calibrated_output_db(levels, controls) : 0;
}

double tw_levels_link_db(const tw_levels *pedal, const tw_levels *amp, const tw_controls *controls)
{
    return controls->calibrate_input ? calibrated_output_db(pedal, controls) + tw_levels_input_db(amp, controls) : 0;
}

double tw_levels_match_db(double lufs)
{
    const double silent_lufs = -100;
    return lufs > silent_lufs ? correction(NORMAL_LOUDNESS_DB - lufs) : 0;
}

double tw_levels_pan_gain(double pan, size_t side)
{
    return fmin(side == 0 ? 1 - pan : 1 + pan, 1);
}

double tw_levels_pair_db(double a_pan, double b_pan)
{
    // Two equal paths sum to 3 dB more if unrelated, and to 6 dB more if alike. This correlation gives 4.5.
    const double correlation = 0.41;
    double loudest = 0;
    for (size_t side = 0; side < 2; side++) {
        const double a = tw_levels_pan_gain(a_pan, side);
        const double b = tw_levels_pan_gain(b_pan, side);
        loudest = fmax(loudest, a * a + b * b + 2 * correlation * a * b);
    }
    return -10 * log10(loudest);
}
