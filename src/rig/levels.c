#include "rig/levels.h"

#include "model/model.h"
#include "model/slim.h"

#include <math.h>

static const double NORMAL_LOUDNESS_DB = -18;
static const double LARGEST_CORRECTION_DB = 120; // A file can state any number, and the gain must stay finite.

static double known_or(double level, double otherwise)
{
    return isnan(level) ? otherwise : level;
}

tw_levels tw_levels_at_quality(const tw_model *model, double quality)
{
    const tw_network *network = &model->network;
    tw_levels levels = network->levels;
    while (network->architecture == TW_CONTAINER) {
        network = &network->container.submodels[tw_submodel_at(&network->container, quality)];
        levels = (tw_levels){known_or(network->levels.loudness, levels.loudness),
                             known_or(network->levels.input_dbu, levels.input_dbu),
                             known_or(network->levels.output_dbu, levels.output_dbu)};
        quality = 1; // It reaches only the outermost container.
    }
    return levels;
}

static double correction(double decibels)
{
    return fmax(-LARGEST_CORRECTION_DB, fmin(known_or(decibels, 0), LARGEST_CORRECTION_DB));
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
