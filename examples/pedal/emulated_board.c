// board.h for QEMU's MPS2 boards, run with "-icount shift=0" so that their clocks count instructions.
// SysTick stands in for the codec's interrupt, and also times the callback.
#include "board.h"

#include <stdatomic.h>

typedef struct system_timer {
    uint32_t control, reload, count;
} system_timer;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): picolibc's linker script names these.
extern uint32_t __stack[];
extern const char __flash[], __data_source_end[];
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static volatile system_timer *const timer = (volatile system_timer *)0xE000E010; // NOLINT(performance-no-int-to-ptr)

enum {
    TIMER_RUNS = 5,
    TIMER_INTERRUPTS = 2,
    LONGEST_COUNT = 0xFFFFFF,
    /// What the main loop gets between two callbacks, however long they take: about a third of a 480 MHz processor.
    INSTRUCTIONS_BETWEEN_BLOCKS = 160000,
    WATCHED_STACK = 16384, ///< In bytes. A deeper stack counts as about this deep.
    UNUSED_STACK = 0x5AC35AC3
};

static board_audio_fn *audio_callback;
static uint32_t instructions_per_tick;
static board_cost cost;
static atomic_size_t blocks_to_count;
static size_t main_stack, callback_stack;

static void start_timer(uint32_t ticks, uint32_t control)
{
    timer->reload = ticks;
    timer->count = 0;
    timer->control = control;
}

static uint32_t ticks_counted(void)
{
    return -timer->count & LONGEST_COUNT;
}

static uint32_t measure_tick(void)
{
    enum { TURNS = 50000 };
    uint32_t left = TURNS;
    start_timer(LONGEST_COUNT, TIMER_RUNS);
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(left) : : "cc");
    const uint32_t ticks = ticks_counted();
    return (2 * TURNS + ticks / 2) / ticks;
}

static inline __attribute__((always_inline)) uint32_t *stack_pointer(void)
{
    uint32_t *top = NULL;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    return top;
}

/// Returns how far below `base` the stack has reached since the last call, and marks what is free now as unused.
static inline __attribute__((always_inline)) size_t stack_reached_below(const uint32_t *base)
{
    volatile uint32_t *word = (uint32_t *)((uintptr_t)__stack - WATCHED_STACK); // NOLINT(performance-no-int-to-ptr)
    while (*word == UNUSED_STACK) {
        word++;
    }
    const size_t reached = word < base ? (size_t)(base - word) * sizeof *word : 0;
    for (const uint32_t *end = stack_pointer(); word < end; word++) {
        *word = UNUSED_STACK;
    }
    return reached;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/// A sawtooth of 110 Hz that is plucked four times a second.
static void play_guitar(float *samples)
{
    enum { PERIOD = BOARD_RATE / 110, NOTE = BOARD_RATE / 4 };
    static unsigned frame;
    for (size_t i = 0; i < BOARD_BLOCK; i++, frame++) {
        samples[i] = ((float)(frame % PERIOD) / PERIOD - 0.5F) * (1 - (float)(frame % NOTE) / NOTE);
    }
}

void arm_systick_isr(void); // picolibc's table of interrupts has it.

void arm_systick_isr(void)
{
    /// The registers that the processor saves, with those of its floating-point unit, and this function's own.
    enum { INTERRUPT_STACK = 108 + 64 };
    static float in[BOARD_BLOCK];
    static float out[BOARD_BLOCK];
    play_guitar(in);
    main_stack = larger(main_stack, stack_reached_below(__stack));

    start_timer(LONGEST_COUNT, TIMER_RUNS);
    audio_callback(in, out, BOARD_BLOCK);
    const uint32_t instructions = ticks_counted() * instructions_per_tick;

    callback_stack = larger(callback_stack, INTERRUPT_STACK + stack_reached_below(stack_pointer()));
    if (atomic_load(&blocks_to_count) > 0) {
        cost = (board_cost){cost.total + instructions, (uint32_t)larger(cost.longest, instructions)};
        atomic_fetch_sub(&blocks_to_count, 1);
    }
    start_timer(INSTRUCTIONS_BETWEEN_BLOCKS / instructions_per_tick, TIMER_RUNS | TIMER_INTERRUPTS);
}

void board_start_audio(board_audio_fn *callback)
{
    stack_reached_below(__stack);
    audio_callback = callback;
    instructions_per_tick = measure_tick();
    start_timer(INSTRUCTIONS_BETWEEN_BLOCKS / instructions_per_tick, TIMER_RUNS | TIMER_INTERRUPTS);
}

board_cost board_wait(size_t blocks)
{
    cost = (board_cost){0};
    atomic_store(&blocks_to_count, blocks);
    while (atomic_load(&blocks_to_count) > 0) {
        __asm__ volatile("wfi");
    }
    return cost;
}

size_t board_stack_used(void)
{
    return main_stack + callback_stack;
}

size_t board_firmware_size(void)
{
    return (uintptr_t)__data_source_end - (uintptr_t)__flash;
}
