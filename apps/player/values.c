// The parameters' values, which any thread may read and set.
#include "player/internal.h"

size_t parameter_count(void)
{
    size_t count = 0;
    while (count < PLAYER_MOST_PARAMETERS && tw_parameter_at(count) != NULL) {
        count++;
    }
    return count;
}

double player_nearest_value(const tw_parameter *parameter, double value)
{
    tw_controls controls = TW_CONTROLS_INIT;
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    tw_parameter_set(parameter, &controls, &amp, value);
    return tw_parameter_get(parameter, &controls, &amp);
}

bool store_value(player *self, const tw_parameter *parameter, double value)
{
    const double allowed = player_nearest_value(parameter, value);
    if (atomic_exchange(&self->values[parameter->index], allowed) == allowed) {
        return false;
    }
    *(parameter->reloads_amp ? &self->amp_changed : &self->controls_changed) = true;
    return true;
}

tw_controls current_controls(const player *self)
{
    tw_controls controls = TW_CONTROLS_INIT;
    for (size_t i = 0, count = parameter_count(); i < count; i++) {
        tw_parameter_set(tw_parameter_at(i), &controls, NULL, self->values[i]);
    }
    controls.output_db += self->volume_db;
    return controls;
}

void player_set_parameter(player *self, size_t index, double value, player_source source)
{
    const tw_parameter *parameter = index < PLAYER_MOST_PARAMETERS ? tw_parameter_at(index) : NULL;
    if (parameter != NULL && store_value(self, parameter, value) && source == PLAYER_FROM_USER &&
        index != TW_PARAMETER_BYPASS) {
        const bool was_edited = atomic_exchange(&self->edited, true);
        if (atomic_exchange(&self->keeps_refused, false) || !was_edited) {
            self->revision++;
        }
    }
}

double player_parameter(const player *self, size_t index)
{
    return index < PLAYER_MOST_PARAMETERS ? self->values[index] : 0;
}

player_changes player_take_changes(player *self)
{
    return (player_changes){.parameters = atomic_exchange(&self->changed_parameters, 0),
                            .latency = atomic_exchange(&self->latency_changed, false),
                            .tail = atomic_exchange(&self->tail_changed, false),
                            .state = atomic_exchange(&self->state_changed, false)};
}
