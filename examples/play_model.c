// Plays standard input through a model into standard output. Both are raw mono floats, at the model's rate.
#include <tonewright/tonewright.h>

#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#endif

enum { BLOCK = 256 };

static void print_problem(void *file_name, const tw_error *problem)
{
    fprintf(stderr, "%s: %s%s%s\n", (const char *)file_name, problem->path, problem->path[0] != '\0' ? ": " : "",
            problem->message);
}

static bool play(tw_engine *engine)
{
    float samples[BLOCK];
    size_t frames = 0;
    while (!ferror(stdout) && (frames = fread(samples, sizeof *samples, BLOCK, stdin)) > 0) {
        tw_engine_process(engine, samples, samples, frames); // The one call that an audio thread would make.
        fwrite(samples, sizeof *samples, frames, stdout);
    }
    if (ferror(stdin) || ferror(stdout) || fflush(stdout) != 0) {
        perror("play_model");
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: play_model MODEL <IN.f32 >OUT.f32\n", stderr);
        return EXIT_FAILURE;
    }
#if defined(_WIN32) // These streams start in text mode, which would change the samples.
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.on_warning = print_problem;
    options.context = argv[1];

    tw_model *model = NULL;
    tw_plan *plan = NULL;
    tw_engine *engine = NULL;
    tw_error error;
    bool played = false;
    if (tw_model_load_file(argv[1], &options, &model, &error) != TW_OK ||
        tw_plan_create(model, NULL, &plan, &error) != TW_OK || tw_engine_create(plan, &engine, &error) != TW_OK) {
        print_problem(argv[1], &error);
    } else if (tw_model_input_channels(model) != 1 || tw_model_output_channels(model) != 1) {
        fprintf(stderr, "%s: it is not a mono model\n", argv[1]); // It would overrun a mono buffer.
    } else {
        played = play(engine);
    }
    tw_engine_free(engine);
    tw_plan_free(plan);
    tw_model_free(model);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
