#include "player/auto_quality.h"

#include <math.h>

static const double NEAR_DEADLINE = 0.75;
static const double ROOMY = 0.55;

/// One slow block, or a crossfade's double work, is too small a part of a measurement to matter.
static const double MEASUREMENT_SECONDS = 0.25;
static const double MOST_LATE = 0.25;

static const double SETTLING_SECONDS = 1; ///< For the worker to build the other size, and for its crossfade.
static const double FIRST_WAIT_SECONDS = 5;
static const double CALM_SECONDS = 600; ///< At full size, after which earlier trouble is forgotten.
enum { WAITS_BEFORE_TRYING = 6 };

static void judge_full_size(auto_quality *self, double load, bool late)
{
    if (late) {
        self->reduced = true;
        self->last_full_load = fmax(load, NEAR_DEADLINE);
        self->since_change = self->room_for = self->cost_ratio = 0;
    } else if (self->since_change > SETTLING_SECONDS) {
        self->best_full_load = self->best_full_load > 0 ? fmin(self->best_full_load, load) : load;
        self->returns = self->since_change > CALM_SECONDS ? 0 : self->returns;
    }
}

static void judge_smallest_size(auto_quality *self, double load, bool late)
{
    if (self->since_change <= SETTLING_SECONDS) {
        return;
    }
    if (self->cost_ratio == 0) {
        self->cost_ratio = self->last_full_load / fmax(load, 1e-6);
    }
    self->room_for = !late && load * self->cost_ratio < ROOMY ? self->room_for + self->played : 0;
    const double wait = FIRST_WAIT_SECONDS * pow(2, self->returns);
    // If the trouble ended before the ratio was measured, that is too high. So a size that once fitted is tried again.
    const bool worth_trying = !late && self->best_full_load > 0 && self->best_full_load < ROOMY &&
                              self->since_change > WAITS_BEFORE_TRYING * wait;
    if (self->room_for > wait || worth_trying) {
        self->reduced = false;
        self->returns++;
        self->since_change = self->best_full_load = 0;
    }
}

void auto_quality_note(auto_quality *self, double played, double spent)
{
    self->played += played;
    self->spent += spent;
    self->late += spent > NEAR_DEADLINE * played ? played : 0;
    if (self->played >= MEASUREMENT_SECONDS) {
        self->since_change += self->played;
        (self->reduced ? judge_smallest_size : judge_full_size)(self, self->spent / self->played,
                                                                self->late > MOST_LATE * self->played);
        self->played = self->spent = self->late = 0;
    }
}
