#include "cli/live/knobs.h"

#include "base/numbers.h"
#include "os/clock.h"

#include <stdio.h>
#include <string.h>

enum { NOTICE_SECONDS = 3 };

static const struct {
    tw_parameter_index index;
    double step;
} KNOBS[] = {{TW_PARAMETER_OUTPUT_GAIN, 1}, {TW_PARAMETER_INPUT_GAIN, 1}, {TW_PARAMETER_BASS, 0.5},
             {TW_PARAMETER_MIDDLE, 0.5},    {TW_PARAMETER_TREBLE, 0.5},   {TW_PARAMETER_GATE_THRESHOLD, 2}};

static void show(knobs *panel, const player *target, size_t index)
{
    const tw_parameter *parameter = tw_parameter_at(index);
    const double value = player_parameter(target, index);
    if (parameter->kind == TW_KIND_SWITCH) {
        snprintf(panel->notice, sizeof panel->notice, "%s %s", index == TW_PARAMETER_GATE_ON ? "Gate" : "Pedal",
                 value > 0 ? "on" : "off");
    } else {
        snprintf(panel->notice, sizeof panel->notice, strcmp(parameter->unit, "dB") == 0 ? "%s %+.3g dB" : "%s %.1f",
                 index == TW_PARAMETER_GATE_THRESHOLD ? "Gate" : parameter->name, value);
    }
    panel->noticed_at = tw_seconds_now();
}

static void set(knobs *panel, player *target, size_t index, double value)
{
    player_set_parameter(target, index, value, PLAYER_FROM_USER);
    panel->edited = true;
    show(panel, target, index);
}

static void turn(knobs *panel, player *target, double direction)
{
    const size_t index = KNOBS[panel->chosen].index;
    if (index == TW_PARAMETER_GATE_THRESHOLD) {
        set(panel, target, TW_PARAMETER_GATE_ON, 1); // As the flag --gate does.
    }
    set(panel, target, index, player_parameter(target, index) + direction * KNOBS[panel->chosen].step);
}

void knobs_obey(knobs *panel, player *target, int key)
{
    if (key == '\t') {
        panel->chosen = (panel->chosen + 1) % TW_COUNT_OF(KNOBS);
        show(panel, target, KNOBS[panel->chosen].index);
    } else if (key == '+' || key == '=' || key == '-') {
        turn(panel, target, key == '-' ? -1 : 1);
    } else if (key == 'g' || key == 'd') {
        const size_t index = key == 'g' ? TW_PARAMETER_GATE_ON : TW_PARAMETER_PEDAL_ON;
        set(panel, target, index, 1 - player_parameter(target, index));
    }
}

const char *knobs_notice(const knobs *panel)
{
    return panel->notice[0] != '\0' && tw_seconds_now() - panel->noticed_at < NOTICE_SECONDS ? panel->notice : NULL;
}
