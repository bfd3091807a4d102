#include "cli/report/model_text.h"

#include "cli/measure/cpu_cost.h"

#include <math.h>

const char DRIVE_MEANING[] =
    "How much it compresses as you dig in. Under 3 dB is clean, about 20 is crunch, and over 30 is high gain.";
const char BRIGHTNESS_MEANING[] =
    "Where the sound of a low A is centred. It is 1.1 kHz going in, and 2 to 3 kHz from many amps.";
const char COST_MEANING[] = "Against a standard A1 capture. It is counted from the model’s arithmetic and not timed, "
                            "which flatters small models.";

typedef struct wording {
    const char *code, *words;
} wording;

static phrase in_words(const char *code, const wording *known)
{
    while (code != NULL && known->code != NULL && strcmp(code, known->code) != 0) {
        known++;
    }
    return phrase_string(code != NULL && known->code != NULL ? known->words : code);
}

phrase model_gear_text(const tw_model_info *info)
{
    // Placeholders that some published captures have where their maker left a field blank.
    static const wording blanks[] = {{"tz-make", ""}, {"tz-model", ""}, {0}};
    phrase gear = in_words(info->gear_make, blanks);
    const phrase model = in_words(info->gear_model, blanks);
    if (strncmp(model.text, gear.text, strlen(gear.text)) == 0) {
        return model; // The model's name already includes the make.
    }
    phrase_append(&gear, " ", model.text);
    return phrase_string(gear.text);
}

phrase model_gear_type_text(const tw_model_info *info)
{
    static const wording types[] = {{"amp", "Amp"},
                                    {"pedal", "Pedal"},
                                    {"pedal_amp", "Pedal and amp"},
                                    {"amp_cab", "Amp and cabinet"},
                                    {"amp_pedal_cab", "Pedal, amp and cabinet"},
                                    {"preamp", "Preamp"},
                                    {"studio", "Studio gear"},
                                    {0}};
    return in_words(info->gear_type, types);
}

phrase model_tone_type_text(const tw_model_info *info)
{
    static const wording types[] = {{"clean", "Clean"},       {"overdrive", "Overdrive"}, {"crunch", "Crunch"},
                                    {"hi_gain", "High gain"}, {"fuzz", "Fuzz"},           {0}};
    return in_words(info->tone_type, types);
}

phrase model_loudness_text(const tw_model_info *info)
{
    enum { NORMALISED_DB = -18 };
    if (isnan(info->loudness)) {
        return (phrase){""};
    }
    const double above = info->loudness - NORMALISED_DB;
    const phrase distance = fabs(above) < 0.05 ? phrase_of("the same as")
                                               : phrase_number(fabs(above), 1, above > 0 ? " dB above" : " dB below");
    return phrase_of("%s, %s the %s that players normalise to", phrase_number(info->loudness, 1, " dB").text,
                     distance.text, phrase_number(NORMALISED_DB, 0, " dB").text);
}

phrase cost_text(double against_standard)
{
    return against_standard < 0.01 ? phrase_of("Under 0.01×")
                                   : phrase_number(against_standard, against_standard < 1 ? 2 : 1, "×");
}

phrase model_cost_text(const tw_size_info *size, double rate)
{
    return size->architecture != NULL ? cost_text(cpu_cost_against_standard(size, rate)) : (phrase){""};
}
