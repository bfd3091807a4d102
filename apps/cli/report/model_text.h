// A model's metadata and cost in a guitarist's words. Each phrase is empty if the file does not say.
#ifndef TW_CLI_REPORT_MODEL_TEXT_H
#define TW_CLI_REPORT_MODEL_TEXT_H

#include "cli/report/phrase.h"

#include <tonewright/info.h>

/// The make and the model.
phrase model_gear_text(const tw_model_info *info);

/// "Amp and cabinet" for `amp_cab`, and "High gain" for `hi_gain`. An unknown code is shown as it is.
phrase model_gear_type_text(const tw_model_info *info);
phrase model_tone_type_text(const tw_model_info *info);

/// With its distance from the level that players normalise to.
phrase model_loudness_text(const tw_model_info *info);

/// "0.47×", against a standard capture. `rate` is 0 if the model states none.
phrase model_cost_text(const tw_size_info *size, double rate);
phrase cost_text(double against_standard);

/// The figures that every page explains.
extern const char DRIVE_MEANING[], BRIGHTNESS_MEANING[], COST_MEANING[];

#endif
