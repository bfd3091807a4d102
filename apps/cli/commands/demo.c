#include "common/demo/demo.h"
#include "base/numbers.h"
#include "cli/arguments.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/audio_output.h"
#include "cli/files/kinds.h"
#include "cli/files/paths.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"
#include "common/impulse.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK = 64 };

static const char AMP_NAME[] = "the built-in amp";

/// The files, in the order that they are written. Only OUT always has a name.
enum { AMP, DRY, IR, OUT, FILES };

typedef struct demo {
    const char *names[FILES];
    bool force;
    const char *wanted_kernels;
    tw_model *amp;
    const char *kernels; ///< Those that play.
    impulse ir;
    tw_rig *rig;
} demo;

static bool save_audio(destination to, const float *samples, size_t frames, bool amped)
{
    audio_output out;
    return audio_output_open(&out, to, (audio_format){DEMO_RATE, 1, (sf_count_t)frames, DEPTH_USUAL, amped}) &&
           audio_output_close(&out, audio_output_write(&out, &samples, frames));
}

static bool save_if_named(const demo *own, size_t file, const float *samples, size_t frames)
{
    return own->names[file] == NULL ||
           save_audio((destination){.name = own->names[file], .force = own->force}, samples, frames, file == OUT);
}

static bool save_amp(const demo *own)
{
    const char *name = own->names[AMP];
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = name != NULL && has_extension(name, ".namb") ? TW_FORMAT_NAMB : TW_FORMAT_NAM;
    return name == NULL ||
           save_model(own->amp, AMP_NAME, (destination){.name = name, .force = own->force}, &options) == TW_OK;
}

/// Returns the seconds that it took.
static double play_in_place(tw_rig *rig, float *samples, size_t frames)
{
    const double start = tw_seconds_now();
    for (size_t done = 0; done < frames; done += BLOCK) {
        float *block = samples + done;
        tw_rig_process(rig, (const float *const *)&block, &block, tw_min(frames - done, BLOCK));
    }
    return tw_seconds_now() - start;
}

static bool play(const demo *own)
{
    size_t frames = 0;
    float *riff = must_have(demo_riff_create(&frames));
    FILE *report = is_same_file(own->names[OUT], "-") ? stderr : stdout;
    const bool parts_saved = save_amp(own) && save_if_named(own, DRY, riff, frames) &&
                             save_if_named(own, IR, own->ir.samples, own->ir.frames);
    const double seconds = parts_saved ? play_in_place(own->rig, riff, frames) : 0;
    const bool saved = parts_saved && save_if_named(own, OUT, riff, frames);
    free(riff);
    if (saved) {
        const double length = (double)frames / DEMO_RATE;
        fputs("Wrote ", report);
        print_visibly(report, own->names[OUT]);
        fprintf(report,
                ": %.1f s of the built-in riff through the built-in overdrive and cabinet.\n"
                "Played in %.1f ms: %.0f times real time, %.0f ns per sample, %s kernels.\n",
                length, seconds * 1e3, length / seconds, seconds * 1e9 / (double)frames, own->kernels);
    }
    return saved;
}

static bool build_rig(demo *own)
{
    own->ir.samples = must_have(demo_cabinet_create(&own->ir.frames));
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.sample_rate = own->ir.sample_rate = DEMO_RATE;
    format.kernels = own->wanted_kernels;
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = own->amp;
    const tw_cabinet_options cabinet = impulse_as_cabinet(&own->ir);
    tw_error error;
    return succeeded(tw_rig_create(&format, &own->rig, &error), NULL, &error) &&
           succeeded(tw_rig_set_amp(own->rig, &amp, &error), AMP_NAME, &error) &&
           succeeded(tw_rig_set_cabinet(own->rig, &cabinet, &error), NULL, &error);
}

static int load_amp(demo *own, const char *kernels)
{
    char *text = must_have(demo_amp_create());
    tw_error error;
    tw_status status = tw_model_load_memory(text, strlen(text), NULL, &own->amp, &error);
    free(text);
    if (status == TW_OK) {
        player bare; // A rig does not say which kernels it chose.
        status = player_open(&bare, own->amp, 1, kernels, &error);
        own->kernels = status == TW_OK ? tw_plan_kernels(bare.plan) : NULL;
        player_close(&bare);
    }
    return exit_status_of(status, AMP_NAME, &error);
}

static int make_demo(demo *own)
{
    int status = load_amp(own, own->wanted_kernels);
    if (status == EXIT_OK && !(build_rig(own) && play(own))) {
        status = EXIT_BAD_INPUT;
    }
    tw_rig_free(own->rig);
    free(own->ir.samples);
    tw_model_free(own->amp);
    return status;
}

/// A file that standard output was sent to exists already; any other may not.
static bool are_one_output(const char *a, const char *b)
{
    char *first = resolve_path(a);
    char *second = resolve_path(b);
    const bool same = strcmp(first, second) == 0 || is_same_file(a, b);
    free(first);
    free(second);
    return same;
}

static bool check_name(const demo *own, size_t file)
{
    const char *name = own->names[file];
    for (size_t earlier = 0; earlier < file; earlier++) {
        if (own->names[earlier] != NULL && are_one_output(name, own->names[earlier])) {
            say_usage(demo_command.name, "each output needs a name of its own");
            return false;
        }
    }
    if (file != OUT && is_standard_stream(name)) {
        say_usage(demo_command.name, "--save-amp, --save-dry and --save-ir take the name of a file");
        return false;
    }
    return file == AMP ? output_name_suits(demo_command.name, name, KIND_MODEL, ".nam or .namb")
                       : audio_output_accepts(demo_command.name, name, DEPTH_USUAL);
}

static const flag FLAGS[] = {
    {"save-amp", "FILE", "also write the amp, as a .nam or .namb model", INTO(demo, names[AMP]), .is_file = true},
    {"save-dry", "FILE", "also write the riff as it is before the amp, as a WAV", INTO(demo, names[DRY]),
     .is_file = true},
    {"save-ir", "FILE", "also write the cabinet's impulse response, as a WAV", INTO(demo, names[IR]), .is_file = true},
    FORCE_FLAG(demo, force),
    KERNELS_FLAG(demo, wanted_kernels),
    {0},
};

static int run(int argc, char **argv)
{
    demo own = {0};
    operands files;
    if (!parse_arguments(&demo_command, argc, argv, &own, &files) || !expect_operands(&demo_command, files, 0, 1)) {
        return EXIT_BAD_USAGE;
    }
    own.names[OUT] = files.count == 1 ? files.items[0] : "demo.wav";
    for (size_t file = 0; file < FILES; file++) {
        if (own.names[file] != NULL && !check_name(&own, file)) {
            return EXIT_BAD_USAGE;
        }
    }
    return make_demo(&own);
}

const command demo_command = {
    .name = "demo",
    .operands = "[OUT.wav]",
    .summary = "Play the built-in riff through the built-in amp and cabinet, into a WAV file",
    .example = "tonewright demo demo.wav --save-amp demo-amp.nam --save-dry demo-dry.wav",
    .help = "Plays a synthesised guitar riff through the built-in overdrive WaveNet and cabinet\n"
            "into OUT.wav (default demo.wav), and prints how fast that went.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
