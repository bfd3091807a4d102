// Changes a rig's amp while it plays. A second thread stands in for a sound card, and plays a square wave at 0.25.
// The main thread loads each model in turn, and prints the level that comes out.
#include <tonewright/tonewright.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

enum { RATE = 48000, BLOCK = 240, BLOCKS_PER_MODEL = 50 };

typedef struct player {
    tw_rig *rig;
    atomic_uint blocks_played;
    _Atomic float peak; ///< Of the latest block.
    atomic_bool stop;
} player;

// What a real audio callback would do. It never allocates, locks or waits, and takes up a new amp by itself.
static void play_block(player *shared)
{
    float samples[BLOCK];
    for (int i = 0; i < BLOCK; i++) {
        samples[i] = i < BLOCK / 2 ? 0.25F : -0.25F;
    }
    const float *in[] = {samples};
    float *out[] = {samples};
    tw_rig_process(shared->rig, in, out, BLOCK);

    float peak = 0;
    for (int i = 0; i < BLOCK; i++) {
        peak = samples[i] > peak ? samples[i] : peak;
    }
    shared->peak = peak;
    shared->blocks_played++;
}

static void sleep_for_a_block(void)
{
    thrd_sleep(&(struct timespec){.tv_nsec = 1000000000L / RATE * BLOCK}, NULL);
}

static int run_sound_card(void *context)
{
    player *shared = context;
    while (!shared->stop) {
        play_block(shared);
        sleep_for_a_block();
    }
    return 0;
}

// This allocates and reads a file, so it is for any thread but the audio thread. After a failure the old amp plays on.
static bool swap_amp(tw_rig *rig, const char *path)
{
    tw_model *model = NULL;
    tw_error error;
    tw_status status = tw_model_load_file(path, NULL, &model, &error);
    if (status == TW_OK) {
        tw_amp_options amp = TW_AMP_OPTIONS_INIT;
        amp.model = model;
        status = tw_rig_set_amp(rig, &amp, &error);
        tw_model_free(model); // The rig keeps no pointer to it.
    }
    if (status != TW_OK) {
        fprintf(stderr, "%s: %s%s%s\n", path, error.path, error.path[0] != '\0' ? ": " : "", error.message);
    }
    return status == TW_OK;
}

static void listen_for_a_while(player *shared)
{
    const unsigned start = shared->blocks_played;
    while (shared->blocks_played - start < BLOCKS_PER_MODEL) {
        if (tw_rig_needs_collecting(shared->rig)) {
            tw_rig_collect(shared->rig); // Frees the amp that has faded out.
        }
        sleep_for_a_block();
    }
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("Usage: swap_models MODEL...\n", stderr);
        return EXIT_FAILURE;
    }
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    options.sample_rate = RATE;
    player shared = {.rig = NULL};
    tw_error error;
    if (tw_rig_create(&options, &shared.rig, &error) != TW_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    thrd_t sound_card;
    if (thrd_create(&sound_card, run_sound_card, &shared) != thrd_success) {
        fputs("cannot start a thread\n", stderr);
        tw_rig_free(shared.rig);
        return EXIT_FAILURE;
    }

    int status = EXIT_SUCCESS;
    for (int i = 1; i < argc; i++) {
        if (!swap_amp(shared.rig, argv[i])) {
            status = EXIT_FAILURE;
        }
        listen_for_a_while(&shared);
        printf("peak %.3f after %s\n", (double)shared.peak, argv[i]);
    }

    shared.stop = true;
    thrd_join(sound_card, NULL);
    tw_rig_free(shared.rig);
    return status;
}
