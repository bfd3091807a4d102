#include "cli/render/pieces.h"

#include "base/numbers.h"

enum {
    MEMORY_BUDGET = 40 << 20, ///< For the buffers and engines of all threads together.
    ENGINE_BYTES = 1 << 20,   ///< A stock model's engine needs less.
    UNSPLIT_SAMPLES = 1 << 16,
    UNSPLIT_THREADS = 3,     ///< To read, to play and to write.
    SHORTEST_WARM_UP = 4096, ///< Pieces are measured in warm-ups, and tiny ones would spend their time changing hands.
    /// In warm-ups, whose work is wasted. A thread is not worth its memory for less than the first.
    SHORTEST_PIECE = 3,
    LONGEST_PIECE = 64
};

static uint64_t round_up(uint64_t count, uint64_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

/// The frames that each piece has room for, with its warm-up.
static uint64_t room_for(const piece_needs *needs, size_t threads)
{
    const uint64_t left = MEMORY_BUDGET - TW_MIN(MEMORY_BUDGET, (uint64_t)threads * needs->engines * ENGINE_BYTES);
    return left / (threads + SPARE_PIECES) / (needs->channels * sizeof(float));
}

static piece_plan plan_unsplit(const piece_needs *needs)
{
    const size_t length = UNSPLIT_SAMPLES / needs->channels;
    // Writing on another thread takes a second rig, which holds every engine again.
    const size_t useful = needs->engines <= MEMORY_BUDGET / ENGINE_BYTES ? UNSPLIT_THREADS : 1;
    const size_t threads = (size_t)TW_MIN(TW_MIN(needs->most_threads, useful), needs->frames / length + 1);
    return (piece_plan){.threads = threads, .held = threads + SPARE_PIECES, .longest = length};
}

piece_plan plan_pieces(const piece_needs *needs)
{
    const size_t period = needs->extent.amp_period;
    if (period == 0) {
        return plan_unsplit(needs);
    }
    const uint64_t warm_up = round_up(TW_MAX(needs->extent.amp_memory, SHORTEST_WARM_UP), period);
    size_t threads = (size_t)TW_MIN(needs->most_threads, needs->frames / (SHORTEST_PIECE * warm_up));
    while (threads > 1 && room_for(needs, threads) < (SHORTEST_PIECE + 1) * warm_up) {
        threads--;
    }
    if (threads <= 1) {
        return plan_unsplit(needs);
    }
    const uint64_t longest = TW_MIN(room_for(needs, threads) - warm_up, LONGEST_PIECE * warm_up) / period * period;
    return (piece_plan){threads, threads + SPARE_PIECES, (size_t)longest, (size_t)warm_up, period, needs->frames};
}

size_t piece_length(const piece_plan *plan, uint64_t start)
{
    if (plan->warm_up == 0 || start >= plan->frames) {
        return plan->longest;
    }
    const uint64_t share = round_up((plan->frames - start) / (plan->threads + 1), plan->period);
    return (size_t)TW_MIN(TW_MAX(share, (uint64_t)SHORTEST_PIECE * plan->warm_up), plan->longest);
}
