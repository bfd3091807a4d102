// Deciding when to play a model's smallest size, from how long the blocks take. It is all for one thread.
// A "load" is the time that a block took over the time that it lasts, so 1 is the deadline.
#ifndef TW_PLAYER_AUTO_QUALITY_H
#define TW_PLAYER_AUTO_QUALITY_H

#include <stdbool.h>

/// Zero is ready, at full size.
typedef struct auto_quality {
    bool reduced;
    unsigned returns;           ///< To full size. Each doubles the next wait, so that it cannot hunt.
    double played, spent, late; ///< Seconds in this measurement. The last counts blocks near their deadline.
    double since_change;        ///< In seconds, as is the next.
    double room_for;            ///< How long the full size would have fitted.
    double best_full_load;      ///< 0 until it is measured, as is `cost_ratio`.
    double last_full_load;
    double cost_ratio; ///< Of the full size to the smallest.
} auto_quality;

/// Notes a block that lasts `played` seconds and took `spent`.
void auto_quality_note(auto_quality *self, double played, double spent);

#endif
