// Reading a caller's controls, by the table of parameters.
#ifndef TW_RIG_PARAMETERS_H
#define TW_RIG_PARAMETERS_H

#include <tonewright/parameters.h>

/// Returns every control, each within its range. `given` may be NULL, or from another version of the header.
tw_controls tw_controls_read(const tw_controls *given);

bool tw_controls_equal(const tw_controls *a, const tw_controls *b);

#endif
