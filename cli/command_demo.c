#include "arguments.h"
#include "audio_output.h"
#include "command.h"
#include "demo.h"
#include "messages.h"
#include "player.h"

#include <stdlib.h>
#include <string.h>

typedef struct destinations {
    const char *out, *amp, *dry;
} destinations;

static bool save_audio(const char *name, const float *samples, size_t frames)
{
    audio_output out;
    return audio_output_open(&out, name, (audio_format){DEMO_RATE, 1, (sf_count_t)frames, DEPTH_USUAL}) &&
           audio_output_close(&out, audio_output_write(&out, &samples, frames));
}

/// Each file is checked against those before it once they exist, which catches other spellings of their names.
static bool save_extras(const destinations *to, const player *amp, const float *riff, size_t frames)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = to->amp != NULL && has_extension(to->amp, ".namb") ? TW_FORMAT_NAMB : TW_FORMAT_NAM;
    return (to->amp == NULL ||
            (save_model(amp->model, amp->name, to->amp, &options) == TW_OK && output_differs_from(to->out, to->amp))) &&
           (to->dry == NULL || ((to->amp == NULL || output_differs_from(to->dry, to->amp)) &&
                                save_audio(to->dry, riff, frames) && output_differs_from(to->out, to->dry)));
}

static int play(const destinations *to, const player *amp)
{
    size_t frames = 0;
    float *riff = must_have(demo_riff_create(&frames));
    FILE *report = is_same_file(to->out, "-") ? stderr : stdout;
    bool saved = save_extras(to, amp, riff, frames);
    const double seconds = player_play(amp, 0, riff, riff, frames, 64);
    saved = saved && save_audio(to->out, riff, frames);
    free(riff);
    if (!saved) {
        return EXIT_BAD_INPUT;
    }
    const double length = (double)frames / DEMO_RATE;
    fputs("Wrote ", report);
    print_visibly(report, to->out);
    fprintf(report,
            ": %.1f s of the built-in riff through the built-in overdrive.\n"
            "Played in %.1f ms: %.0f times real time, %.0f ns per sample, %s kernels.\n",
            length, seconds * 1e3, length / seconds, seconds * 1e9 / (double)frames, tw_plan_kernels(amp->plan));
    return EXIT_OK;
}

static int make_demo(const destinations *to, const player_options *options)
{
    char *text = must_have(demo_amp_create());
    player amp = {0};
    int status = player_open(&amp, "the built-in amp", text, options);
    if (status == EXIT_OK) {
        status = player_start(&amp, 1);
    }
    if (status == EXIT_OK) {
        status = play(to, &amp);
    }
    player_close(&amp);
    free(text);
    return status;
}

static bool same_name(const char *a, const char *b)
{
    return a != NULL && b != NULL && strcmp(a, b) == 0;
}

static int run(int argc, char **argv)
{
    destinations to = {.out = "demo.wav"};
    player_options options = {.plan = TW_PLAN_OPTIONS_INIT};
    const flag flags[] = {
        {"save-amp", .text = &to.amp},
        {"save-dry", .text = &to.dry},
        {"kernels", .text = &options.plan.kernels},
        {0},
    };
    operands files;
    if (!parse_arguments(argc, argv, flags, &files) || !expect_operands(&demo_command, files, 0, 1)) {
        return EXIT_BAD_USAGE;
    }
    if (files.count == 1) {
        to.out = files.items[0];
    }
    if (same_name(to.out, to.amp) || same_name(to.out, to.dry) || same_name(to.amp, to.dry)) {
        say_usage(argv[0], "each output needs a name of its own");
        return EXIT_BAD_USAGE;
    }
    if (same_name(to.amp, "-") || same_name(to.dry, "-")) {
        say_usage(argv[0], "--save-amp and --save-dry take the name of a file");
        return EXIT_BAD_USAGE;
    }
    if (!audio_output_accepts(argv[0], to.out, DEPTH_USUAL) ||
        (to.dry != NULL && !audio_output_accepts(argv[0], to.dry, DEPTH_USUAL))) {
        return EXIT_BAD_USAGE;
    }
    return make_demo(&to, &options);
}

const command demo_command = {
    .name = "demo",
    .operands = "[OUT.wav]",
    .summary = "Play the built-in riff through the built-in amp, into a WAV file",
    .example = "tonewright demo demo.wav --save-amp demo-amp.nam --save-dry demo-dry.wav",
    .help = "Plays a synthesised guitar riff through the built-in overdrive WaveNet into OUT.wav\n"
            "(default demo.wav), and prints how fast that went.\n"
            "\nOptions:\n"
            "  --save-amp FILE also write the amp, as a .nam or .namb model\n"
            "  --save-dry FILE also write the riff as it is before the amp, as a WAV\n" KERNELS_HELP,
    .run = run,
};
