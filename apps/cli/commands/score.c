#include "cli/score/score.h"
#include "cli/arguments.h"
#include "cli/commands/command.h"
#include "cli/console/messages.h"
#include "cli/files/audio_output.h"
#include "cli/files/kinds.h"
#include "cli/files/paths.h"
#include "cli/model/models.h"
#include "cli/score/verdict.h"

#include <stdlib.h>

enum { MODEL, DRY, REAL, OPERANDS, MOST_CHANNELS = 1024 };

typedef struct request {
    destination null;
    double quality;
    size_t dry_channel, real_channel;
    bool as_json;
} request;

static bool is_long_enough(take recording, unsigned rate, const char *name)
{
    const bool enough = (uint64_t)recording.frames * rate >= (uint64_t)SCORE_SHORTEST_FRAMES * recording.rate;
    if (!enough) {
        say_error(name, "%zu frames are too few to compare; record a few seconds", recording.frames);
    }
    return enough;
}

/// Leaves in `played` what the model makes of DRY, at the rate of REAL.
static bool prepare(const request *asked, char *const *names, take *played, take *real)
{
    tw_model *model = load_model(names[MODEL], (loading){0});
    const bool ready = model != NULL && take_read(played, names[DRY], asked->dry_channel, "--dry-channel") &&
                       take_read(real, names[REAL], asked->real_channel, "--real-channel") &&
                       is_long_enough(*played, real->rate, names[DRY]) &&
                       is_long_enough(*real, real->rate, names[REAL]) &&
                       take_play(played, model, asked->quality, names[MODEL]);
    if (ready) {
        take_warn_if_clipped(*real, names[REAL]);
        take_resample(played, real->rate);
    }
    tw_model_free(model);
    return ready;
}

static bool save_difference(take difference, destination to)
{
    const audio_format format = {(int)difference.rate, 1, (sf_count_t)difference.frames, DEPTH_USUAL, true};
    audio_output out;
    return audio_output_open(&out, to, format) &&
           audio_output_close(&out, audio_output_write(&out, (const float *[]){difference.samples}, difference.frames));
}

static int compare(const request *asked, char *const *names)
{
    take played = {0};
    take real = {0};
    bool done = prepare(asked, names, &played, &real);
    if (done) {
        const score result = score_takes(&played, &real);
        (asked->as_json ? print_score_json : print_score)(&result);
        if (!result.related) {
            say_error(names[REAL], "this recording and %s do not belong together%s", names[DRY],
                      asked->null.name != NULL ? ", so no difference is written" : "");
        }
        done = result.related && (asked->null.name == NULL || save_difference(result.difference, asked->null));
        free(result.difference.samples);
    }
    free(played.samples);
    free(real.samples);
    return done ? EXIT_OK : EXIT_BAD_INPUT;
}

static const flag FLAGS[] = {
    {"null", "FILE", "write the difference: the recording minus the matched model", INTO(request, null.name),
     .is_file = true},
    {"json", NULL, "print JSON", INTO(request, as_json)},
    {"dry-channel", "N", "the channel of DRY to use", INTO(request, dry_channel), .most = MOST_CHANNELS,
     .default_text = "the loudest"},
    {"real-channel", "N", "the channel of REAL to use", INTO(request, real_channel), .most = MOST_CHANNELS,
     .default_text = "the loudest"},
    QUALITY_FLAG(request, quality),
    FORCE_FLAG(request, null.force),
    {0},
};

static int run(int argc, char **argv)
{
    request asked = {.quality = tw_parameter_at(TW_PARAMETER_QUALITY)->range.default_value};
    operands files;
    if (!parse_arguments(&score_command, argc, argv, &asked, &files) ||
        !expect_operands(&score_command, files, OPERANDS, OPERANDS)) {
        return EXIT_BAD_USAGE;
    }
    const char *null = asked.null.name;
    if (null != NULL && is_standard_stream(null)) {
        say_usage(argv[0], "--null takes a file, since the score goes to standard output");
        return EXIT_BAD_USAGE;
    }
    if (null != NULL && !(output_name_suits(argv[0], null, KIND_AUDIO, ".wav or .flac") &&
                          audio_output_accepts(argv[0], null, DEPTH_USUAL))) {
        return EXIT_BAD_USAGE;
    }
    for (size_t i = 0; null != NULL && i < OPERANDS; i++) {
        if (!output_differs_from(null, files.items[i])) {
            return EXIT_BAD_INPUT;
        }
    }
    const bool two_channels =
        asked.dry_channel > 0 && asked.real_channel > 0 && asked.dry_channel != asked.real_channel;
    if (!two_channels && is_same_file(files.items[DRY], files.items[REAL])) {
        say_warning(files.items[REAL],
                    "this is DRY too; to use two of its channels, give --dry-channel and --real-channel");
    }
    return compare(&asked, files.items);
}

const command score_command = {
    .name = "score",
    .operands = "MODEL DRY.wav REAL.wav",
    .summary = "Say how close a capture is to a recording of the real amp",
    .example = "tonewright score amp.nam dry.wav real.wav --null difference.wav",
    .help = "Plays DRY through the model, and compares that with REAL, which is the same take recorded\n"
            "through the real amp. It finds the recording's delay, polarity and gain, and gives a verdict,\n"
            "the error-to-signal ratio (ESR) and the error in each band. Rates and lengths may differ.\n"
            "The exit status is 1 if the recordings do not belong together.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
