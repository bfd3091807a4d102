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
