#include "pieces.h"

enum {
    MEMORY_BUDGET = 40 << 20, ///< For the buffers and engines of all threads together.
    ENGINE_BYTES = 1 << 20,   ///< A stock model's engine needs less.
    UNSPLIT_SAMPLES = 1 << 16,
    UNSPLIT_THREADS = 3, ///< To read, to play and to write.
    /// In warm-ups, whose work is wasted. A thread is not worth its memory for less than the first.
    SHORTEST_PIECE = 3,
    LONGEST_PIECE = 64
};

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t divide_up(uint64_t count, uint64_t size)
{
    return count / size + (count % size != 0);
}

/// The frames that each of `threads` threads has room for, with its warm-up.
static uint64_t room_for(const piece_needs *needs, size_t threads)
{
    const uint64_t share = MEMORY_BUDGET / threads;
    return (share - smaller(share, (uint64_t)needs->engines * ENGINE_BYTES)) / (needs->channels * sizeof(float));
}

static piece_plan plan_unsplit(const piece_needs *needs)
{
    const size_t length = UNSPLIT_SAMPLES / needs->channels;
    return (piece_plan){(size_t)smaller(smaller(needs->most_threads, UNSPLIT_THREADS), needs->frames / length + 1),
                        length, 0};
}

piece_plan plan_pieces(const piece_needs *needs)
{
    const size_t period = needs->extent.amp_period;
    if (period == 0) {
        return plan_unsplit(needs);
    }
    const uint64_t warm_up = divide_up(needs->extent.amp_memory, period) * period;
    size_t threads = (size_t)smaller(needs->most_threads, needs->frames / (SHORTEST_PIECE * warm_up));
    while (threads > 1 && room_for(needs, threads) < (SHORTEST_PIECE + 1) * warm_up) {
        threads--;
    }
    if (threads <= 1) {
        return plan_unsplit(needs);
    }
    const uint64_t longest = smaller(room_for(needs, threads) - warm_up, LONGEST_PIECE * warm_up) / period * period;
    // Every thread gets as many pieces, so that all end together.
    const uint64_t pieces = divide_up(divide_up(needs->frames, longest), threads) * threads;
    return (piece_plan){threads, (size_t)(divide_up(divide_up(needs->frames, pieces), period) * period),
                        (size_t)warm_up};
}
