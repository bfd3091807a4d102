#include "rig/parameters.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

static const tw_controls DEFAULTS = TW_CONTROLS_INIT;

static const struct {
    size_t offset;
    double least, most;
} NUMBERS[] = {
    {offsetof(tw_controls, input_db), -60, 60},
    {offsetof(tw_controls, pedal_db), -60, 60},
    {offsetof(tw_controls, output_db), -60, 60},
    {offsetof(tw_controls, cabinet_db), -60, 60},
    {offsetof(tw_controls, interface_dbu), -60, 60},
    {offsetof(tw_controls, gate_threshold_db), -100, 0},
    {offsetof(tw_controls, bass), 0, 10},
    {offsetof(tw_controls, middle), 0, 10},
    {offsetof(tw_controls, treble), 0, 10},
};

static double number_at(const tw_controls *controls, size_t index)
{
    double number = 0;
    memcpy(&number, (const char *)controls + NUMBERS[index].offset, sizeof number);
    return number;
}

tw_controls tw_controls_read(const tw_controls *given)
{
    tw_controls controls = DEFAULTS;
    if (given != NULL) {
        memcpy(&controls, given, tw_min(given->size, sizeof controls));
    }
    for (size_t i = 0; i < TW_COUNT_OF(NUMBERS); i++) {
        const double number = number_at(&controls, i);
        if (!(number >= NUMBERS[i].least && number <= NUMBERS[i].most)) {
            const double nearest = number < NUMBERS[i].least ? NUMBERS[i].least : NUMBERS[i].most;
            const double mended = isnan(number) ? number_at(&DEFAULTS, i) : nearest;
            memcpy((char *)&controls + NUMBERS[i].offset, &mended, sizeof mended);
        }
    }
    return controls;
}

bool tw_controls_equal(const tw_controls *a, const tw_controls *b)
{
    bool equal = a->output_mode == b->output_mode && a->calibrate_input == b->calibrate_input && a->gate == b->gate &&
                 a->cabinet == b->cabinet && a->dc_blocker == b->dc_blocker && a->bypass == b->bypass;
    for (size_t i = 0; i < TW_COUNT_OF(NUMBERS); i++) {
        equal = equal && number_at(a, i) == number_at(b, i);
    }
    return equal;
}
