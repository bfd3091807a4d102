// Plays standard input through a model as a pedal's firmware would: with the core library, and no heap. The model is
// a TONE3000 or weights-only .namb, and the audio is raw mono floats.
#include <tonewright/engine.h>

#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#endif

enum { BLOCK = 48 };

static unsigned char flash[128 * 1024]; // On a pedal, the file would be there already.
static unsigned char ram[512 * 1024];

static tw_status start(size_t file_size, tw_engine **engine, tw_error *error)
{
    const tw_allocator allocator = tw_fixed_allocator(ram, sizeof ram);
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    loading.allocator = &allocator;
    planning.allocator = &allocator;
    planning.longest_block = BLOCK;

    size_t needed = 0;
    tw_status status = tw_memory_needed(flash, file_size, &planning, &needed, error);
    if (status != TW_OK) {
        return status;
    }
    fprintf(stderr, "The model needs %zu of %zu bytes.\n", needed, sizeof ram);

    // Nothing is freed here. To change the model, firmware can stop playing and make the allocator afresh.
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    status = tw_model_load_memory(flash, file_size, &loading, &model, error);
    if (status == TW_OK && (tw_model_input_channels(model) != 1 || tw_model_output_channels(model) != 1)) {
        snprintf(error->message, sizeof error->message, "it is not a mono model");
        return TW_ERR_UNSUPPORTED;
    }
    status = status == TW_OK ? tw_plan_create(model, &planning, &plan, error) : status;
    return status == TW_OK ? tw_engine_create(plan, engine, error) : status;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) {
        fputs("Usage: play_in_fixed_memory MODEL.namb <IN.f32 >OUT.f32\n", stderr);
        return EXIT_FAILURE;
    }
    const size_t file_size = fread(flash, 1, sizeof flash, file);
    fclose(file);

    tw_engine *engine = NULL;
    tw_error error;
    if (start(file_size, &engine, &error) != TW_OK) {
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
        return EXIT_FAILURE;
    }
#if defined(_WIN32) // These streams start in text mode, which would change the samples.
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    float samples[BLOCK];
    for (size_t frames = 0; (frames = fread(samples, sizeof *samples, BLOCK, stdin)) > 0;) {
        tw_engine_process(engine, samples, samples, frames);
        fwrite(samples, sizeof *samples, frames, stdout);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
