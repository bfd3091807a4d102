// A pedal's firmware. It starts with a model that is compiled in, changes to the one in the user's flash slot as if a
// footswitch had been pressed, and says what that one costs.
#include "amp.h"
#include "board.h"
#include "factory.h"

#include <stdio.h>
#include <stdlib.h>

static unsigned char playing_ram[PLAYING_BYTES]; // On hardware, put this in DTCM.
static unsigned char loading_ram[LOADING_BYTES];

static bool change_to(const char *name, const void *file, size_t size, amp_model *found)
{
    static const amp_memory memory = {playing_ram, sizeof playing_ram, loading_ram, sizeof loading_ram};
    static tw_error error; // It is large for a small stack.
    if (!amp_change(&memory, file, size, found, &error)) {
        printf("Error: cannot play %s: %s%s%s\n", name, error.path, error.path[0] != '\0' ? ": " : "", error.message);
        return false;
    }
    if (found->sample_rate > 0 && found->sample_rate != BOARD_RATE) {
        printf("Warning: %s was made for %.0f Hz, and sounds different at %d\n", name, found->sample_rate, BOARD_RATE);
    }
    printf("Playing %s\n", name);
    return true;
}

static void report(const amp_model *model)
{
    enum { BLOCKS = 100, FRAMES = BLOCKS * BOARD_BLOCK };
    const board_cost cost = board_wait(BLOCKS);
    printf("Callback: %lu instructions per sample\n", (unsigned long)((cost.total + FRAMES - 1) / FRAMES));
    printf("Longest callback: %lu instructions for %d frames\n", (unsigned long)cost.longest, BOARD_BLOCK);
    printf("Plan and engine: %lu bytes of RAM\n", (unsigned long)model->needed.playing);
    printf("Loading: %lu bytes borrowed\n", (unsigned long)model->needed.loading);
    printf("Whole firmware, without models: %lu bytes of code\n",
           (unsigned long)(board_firmware_size() - sizeof factory_namb));
    printf("Loading and playing at once: %lu bytes of stack\n", (unsigned long)board_stack_used());
}

int main(void)
{
    enum { BLOCKS_TO_FADE = AMP_FADE_FRAMES / BOARD_BLOCK + 1 };
    amp_model model;
    board_start_audio(amp_play);
    if (!change_to("the factory model", factory_namb, sizeof factory_namb, &model)) {
        return EXIT_FAILURE;
    }
    board_wait(BLOCKS_TO_FADE);
    if (!change_to("the model in the flash slot", board_slot, sizeof board_slot, &model)) {
        return EXIT_FAILURE; // A real pedal would light a lamp, and play on.
    }
    board_wait(BLOCKS_TO_FADE);
    report(&model);
    return EXIT_SUCCESS;
}
