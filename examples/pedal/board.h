// What the firmware needs of its board. On hardware, the maker's library does all this.
#ifndef PEDAL_BOARD_H
#define PEDAL_BOARD_H

#include <stddef.h>
#include <stdint.h>

enum { BOARD_RATE = 48000, BOARD_BLOCK = 48, BOARD_SLOT_SIZE = 4 << 20 };

/// The flash that the user's model is written to.
extern const unsigned char board_slot[BOARD_SLOT_SIZE];

typedef void board_audio_fn(const float *in, float *out, size_t frames);

/// From now on an interrupt calls `callback` for each block of the guitar's sound.
void board_start_audio(board_audio_fn *callback);

/// The instructions that the callback ran.
typedef struct board_cost {
    uint64_t total;
    uint32_t longest; ///< In one block.
} board_cost;

/// Sleeps while that many blocks are played.
board_cost board_wait(size_t blocks);

/// The most stack that was in use at once since the audio started, were the deepest callback to interrupt the deepest
/// call of the main loop.
size_t board_stack_used(void);

/// All that the firmware has in flash: instructions, constants and the C library.
size_t board_firmware_size(void);

#endif
