/// The rig's parameters as data, for a front end to list, show, check and set without knowing each one.
///
///     tw_parameter_set(tw_parameter_find("bass"), &controls, &amp, 7);
///
/// Every value is a double: a switch is 0 or 1, and a choice is the `value` of one of its tw_choice.
#ifndef TONEWRIGHT_PARAMETERS_H
#define TONEWRIGHT_PARAMETERS_H

#include <tonewright/rig.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A parameter's index never changes, so a plugin can give it to a host as an id. Later versions add more at the end.
typedef enum tw_parameter_index {
    TW_PARAMETER_BYPASS = 0,
    TW_PARAMETER_INPUT_GAIN = 1,
    TW_PARAMETER_CALIBRATE_INPUT = 2,
    TW_PARAMETER_INTERFACE_LEVEL = 3,
    TW_PARAMETER_GATE_ON = 4,
    TW_PARAMETER_GATE_THRESHOLD = 5,
    TW_PARAMETER_PEDAL_ON = 6,
    TW_PARAMETER_PEDAL_GAIN = 7,
    TW_PARAMETER_BASS = 8,
    TW_PARAMETER_MIDDLE = 9,
    TW_PARAMETER_TREBLE = 10,
    TW_PARAMETER_QUALITY = 11,
    TW_PARAMETER_OVERSAMPLING = 12,
    TW_PARAMETER_CABINET_ON = 13,
    TW_PARAMETER_CABINET_GAIN = 14,
    TW_PARAMETER_OUTPUT_MODE = 15,
    TW_PARAMETER_OUTPUT_GAIN = 16,
    TW_PARAMETER_DC_BLOCKER = 17,
    TW_PARAMETER_LOW_CUT = 18,
    TW_PARAMETER_HIGH_CUT = 19,
    TW_PARAMETER_GATE_HOLD = 20,
    TW_PARAMETER_GATE_RELEASE = 21,
    TW_PARAMETER_A_LEVEL = 22,
    TW_PARAMETER_A_PAN = 23,
    TW_PARAMETER_A_INVERT = 24,
    TW_PARAMETER_A_DELAY = 25,
    TW_PARAMETER_B_LEVEL = 26,
    TW_PARAMETER_B_PAN = 27,
    TW_PARAMETER_B_INVERT = 28,
    TW_PARAMETER_B_DELAY = 29,
    TW_PARAMETER_B_PEDAL_GAIN = 30,
    TW_PARAMETER_B_CABINET_ON = 31,
    TW_PARAMETER_B_CABINET_GAIN = 32
} tw_parameter_index;

/// Later versions may add kinds.
typedef enum tw_parameter_kind { TW_KIND_NUMBER = 0, TW_KIND_SWITCH = 1, TW_KIND_CHOICE = 2 } tw_parameter_kind;

typedef struct tw_range {
    double minimum, maximum, default_value;
} tw_range;

typedef struct tw_choice {
    double value;
    const char *id;   ///< For command lines and files, such as "normalized". It never changes.
    const char *name; ///< For people, such as "Normalized".
} tw_choice;

/// Only the library makes these, and later versions may add members. Each is static, as is all that it points to.
typedef struct tw_parameter {
    tw_parameter_index index;
    tw_parameter_kind kind;
    const char *id;           ///< For command lines and files, such as "gate_threshold". It never changes.
    const char *name;         ///< For people, such as "Gate threshold".
    const char *unit;         ///< "dB", "dBu", "Hz", "ms", "/10" for a knob's position, or "".
    const char *description;  ///< A sentence or two, or "" where the name says enough.
    tw_range range;           ///< What the rig accepts. The defaults give the bare model.
    tw_range plugin_range;    ///< What a plugin offers: within `range`, with the official plugin's defaults.
    const tw_choice *choices; ///< In rising order, up to one whose `id` is NULL. Other kinds have only that one.
    bool reloads_amp;         ///< It is in tw_amp_options and needs tw_rig_set_amp(). The others are in tw_controls.
} tw_parameter;

/// Returns the parameter with this index, or NULL once `index` is past the last.
/// [any thread, the audio thread included]
TW_API const tw_parameter *tw_parameter_at(size_t index);

/// Returns the parameter with this id, or NULL if there is none or `id` is NULL. Where path b has "b.ID", path a's
/// parameter is found as "a.ID" even if its id is plain "ID".
/// [any thread, the audio thread included]
TW_API const tw_parameter *tw_parameter_find(const char *id);

/// Reads a parameter from whichever struct holds it. If that is NULL, or too old to have it, the result is the default.
/// `parameter` must be one that the library returned. No pointer is kept.
/// [any thread, the audio thread included]
TW_API double tw_parameter_get(const tw_parameter *parameter, const tw_controls *controls, const tw_amp_options *amp);

/// Writes a parameter into whichever struct holds it, or returns false if that is NULL, or too old to have it.
/// NaN gives the default. Otherwise a switch is on above 0, and a number or a choice takes the nearest value allowed.
/// `parameter` must be one that the library returned. No pointer is kept.
/// [any thread, the audio thread included]
TW_API bool tw_parameter_set(const tw_parameter *parameter, tw_controls *controls, tw_amp_options *amp, double value);

#ifdef __cplusplus
}
#endif

#endif
