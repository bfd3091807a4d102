// The parameter table as the hosts of CLAP and VST3 see it. A parameter's id is its index in that table.
//
// A **host value** is the parameter's own value, except that a choice is its position in the list: 0, 1, 2 and so on.
// Projects hold automation in these terms, so a range or the order of a list must never change.
// Any thread may call these.
#ifndef TW_PLUGIN_COMMON_HOST_PARAMETERS_H
#define TW_PLUGIN_COMMON_HOST_PARAMETERS_H

#include "player/player.h"

size_t host_parameter_count(void);

/// In host values.
tw_range host_range(const tw_parameter *parameter);

/// Both give the nearest that a host can show.
double to_host_value(const tw_parameter *parameter, double value);
double from_host_value(const tw_parameter *parameter, double host_value);

double get_host_value(const player *self, const tw_parameter *parameter);

/// Hosts send back the values that they were told, some as floats. Those are ignored, so that they neither round a
/// rig's value nor pull it into the host's range.
void set_host_value(player *self, const tw_parameter *parameter, double host_value);

/// Gives what the window shows, such as "-4.5 dB", "On" or "Matched", in ASCII.
void host_value_to_text(const tw_parameter *parameter, double host_value, char *text, size_t capacity);

/// Reads that, with or without the unit. It also takes a decimal comma, and a choice's id.
bool host_value_from_text(const tw_parameter *parameter, const char *text, double *host_value);

#endif
