#include "cli/render/render.h"
#include "cli/batch/batch.h"
#include "cli/console/messages.h"
#include "cli/files/folders.h"
#include "cli/files/kinds.h"
#include "cli/files/paths.h"
#include "common/content.h"
#include "os/thread.h"

#include <string.h>

enum { DEFAULT_BLOCK = 4096, BY_EXTENSION = -1 };

static const char *const BATCH_FORMATS[] = {"wav", "flac", NULL};
static const char *const BATCH_EXTENSIONS[] = {".wav", ".flac"};

static bool is_batch(operands files)
{
    const char *out = files.items[files.count - 1];
    return files.count > 3 || (*out != '\0' && *last_part_of(out) == '\0') || is_folder(out) ||
           is_folder_to_search(files.items[0]) || is_folder(files.items[1]);
}

/// The first operand is a model, a rig or a folder of them, and more such files may follow it.
static size_t count_models(operands files)
{
    size_t models = 1;
    while (models < files.count - 1 &&
           (format_for_name(files.items[models]) >= 0 || is_rig_file(files.items[models]))) {
        models++;
    }
    return models;
}

static bool divide_operands(operands files, render_batch *batch)
{
    if (has_audio_extension(files.items[0]) && !is_model_file(files.items[0]) && !is_folder(files.items[0])) {
        say_usage("render", "\"%s\" is a recording, but the model comes first: " RENDER_ORDER, files.items[0]);
        return false;
    }
    const size_t models = count_models(files);
    batch->models = (operands){files.items, models};
    batch->takes = (operands){files.items + models, files.count - 1 - models};
    batch->folder = files.items[files.count - 1];
    if (!is_folder(batch->folder) && (path_exists(batch->folder) || has_audio_extension(batch->folder) ||
                                      format_for_name(batch->folder) >= 0 || is_standard_stream(batch->folder))) {
        say_usage("render", "with several files or a folder to play, OUT must be a folder, and not \"%s\"",
                  batch->folder);
        return false;
    }
    if (batch->takes.count == 0) {
        say_usage("render", "it takes the models, then the recordings, then a folder, but was given no recording");
        return false;
    }
    for (size_t i = 0; i < batch->takes.count; i++) {
        if (is_standard_stream(batch->takes.items[i])) {
            say_usage("render", "a pipe has no name to give its output; name a file as OUT, and not a folder");
            return false;
        }
        if (is_folder(batch->folder) && is_same_file(batch->takes.items[i], batch->folder)) {
            say_usage("render",
                      "the outputs would be mixed with the recordings in \"%s\"; give them a folder of "
                      "their own, which may be inside it",
                      batch->folder);
            return false;
        }
    }
    return true;
}

static bool check_outputs(operands files, int format, bit_depth depth, render_batch *batch)
{
    if (is_batch(files)) {
        batch->extension = BATCH_EXTENSIONS[format == BY_EXTENSION ? 0 : format];
        return divide_operands(files, batch) && audio_output_accepts("render", batch->extension, depth);
    }
    if (format != BY_EXTENSION) {
        say_usage("render", "--format is for rendering into a folder; a file's format follows its extension");
        return false;
    }
    return audio_output_accepts("render", files.items[2], depth);
}

static void say_if_swapped(operands files, bool has_model)
{
    const char *in = files.items[1];
    if (!has_model && is_model_file(in)) {
        say_error(NULL, "the model comes first: " RENDER_ORDER);
    } else if (has_model && !is_standard_stream(in) && !path_exists(in) && path_exists(files.items[2])) {
        say_error(NULL, "the output comes last: " RENDER_ORDER);
    }
}

/// With only the first operand, it saves the rig and renders nothing.
static bool render_one(rendering how, operands files)
{
    const char *name = files.items[0];
    tw_rig_file *sound = rig_setup_load(how.setup, name);
    how.shows_progress = true;
    render_rigs rigs = {0};
    const bool rendered =
        sound != NULL && (files.count == 1 || render_file(&how, &rigs, sound, name, files.items[1], files.items[2]));
    render_rigs_free(&rigs);
    if (!rendered && files.count > 1) {
        say_if_swapped(files, sound != NULL);
    }
    const bool done = rendered && rig_setup_save(how.setup, sound, name, how.force);
    tw_rig_file_free(sound);
    return done;
}

static bool check_saving(const char *rig_name, operands files)
{
    if (is_folder_to_search(files.items[0]) || (files.count > 1 && is_batch(files))) {
        say_usage("render", "--save-rig saves one sound, so it takes one MODEL, and either IN and OUT or neither");
        return false;
    }
    for (size_t i = 1; i < files.count; i++) {
        if (strcmp(rig_name, files.items[i]) == 0 || is_same_file(rig_name, files.items[i])) {
            say_usage("render", "the rig needs a name of its own, and not that of %s", i == 1 ? "IN" : "OUT");
            return false;
        }
    }
    return output_name_suits("render", rig_name, KIND_RIG, ".rig");
}

static bool check_standard_input(const rig_options *options, const char *in)
{
    size_t readers = is_standard_stream(in);
    for (size_t slot = 0; slot < FILE_SLOTS; slot++) {
        readers += is_cabinet_slot(slot) && options->paths[slot] != NULL && is_standard_stream(options->paths[slot]);
    }
    if (readers > 1) {
        say_usage("render", "%s cannot both be standard input",
                  is_standard_stream(in) ? "IN and --ir" : "the cabinets");
    }
    return readers <= 1;
}

typedef struct render_arguments {
    rendering how;
    rig_options rig;
    int depth, format;
    size_t jobs;
} render_arguments;

static const flag FLAGS[] = {
    {"channel", "N", "play only this channel of IN", INTO(render_arguments, how.channel), .most = MOST_CHANNELS},
    {"bits", "DEPTH", "the output's samples", INTO(render_arguments, depth), .choices = depth_names,
     .default_text = "float; 24 for FLAC"},
    {"tail", NULL, "go on after IN ends, until the model and the cabinet have rung out",
     INTO(render_arguments, how.tail)},
    {"format", "NAME", "what to write into a folder", INTO(render_arguments, format), .choices = BATCH_FORMATS,
     .default_text = "wav"},
    FORCE_FOLDER_FLAG(render_arguments, how.force),
    SAVE_RIG_FLAGS(render_arguments),
    {"jobs", "N", "the most threads to use, which never changes the sound", INTO(render_arguments, jobs),
     .most = MOST_JOBS, .default_text = "one for each core"},
    {"block", "N", "frames per call to the rig, which never changes the sound", INTO(render_arguments, how.block),
     .most = LARGEST_BLOCK, .default_count = DEFAULT_BLOCK},
    {0},
};

static int run(int argc, char **argv)
{
    render_arguments given = {
        .how = {.block = DEFAULT_BLOCK}, .rig = rig_options_none(), .depth = DEPTH_USUAL, .format = BY_EXTENSION};
    render_batch batch = {0};
    operands files;
    if (!parse_arguments(&render_command, argc, argv, &given, &files)) {
        return EXIT_BAD_USAGE;
    }
    const bool renders = given.rig.save_rig == NULL || files.count != 1;
    if (renders && !expect_operands(&render_command, files, 3, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    if (renders && !is_batch(files) && !render_spares_inputs(&given.rig, (operands){files.items, 2}, files.items[2])) {
        return EXIT_BAD_INPUT;
    }
    if (!check_standard_input(&given.rig, renders ? files.items[1] : "") ||
        (renders && !check_outputs(files, given.format, (bit_depth)given.depth, &batch)) ||
        (given.rig.save_rig != NULL && !check_saving(given.rig.save_rig, files))) {
        return EXIT_BAD_USAGE;
    }
    rig_setup wanted;
    rendering how = given.how;
    how.setup = &wanted;
    how.depth = (bit_depth)given.depth;
    how.threads = tw_threads_for(given.jobs);
    int status = rig_setup_open(&wanted, argv[0], &given.rig, (operands){files.items, count_models(files)});
    if (status == EXIT_OK && !(batch.folder != NULL ? render_all(&how, &batch) : render_one(how, files))) {
        status = EXIT_BAD_INPUT;
    }
    rig_setup_close(&wanted);
    return status;
}

const command render_command = {
    .name = "render",
    .operands = "MODEL IN OUT",
    .summary = "Play recordings through models or rigs, into WAV or FLAC files",
    .example = "tonewright render amp.nam guitar.wav amped.wav --ir cabinet.wav --plugin-defaults",
    .help = "Plays the recording IN through MODEL, which is a .nam, a .namb or a .rig. A model plays\n"
            "bare, and a rig as it was saved, unless options change that.\n"
            "IN is WAV, FLAC, AIFF or any other format of libsndfile, from 8 to 384 kHz. Each of its\n"
            "channels gets an amp of its own. OUT is WAV or FLAC, by its extension, with the same rate and\n"
            "length and no delay. Either may be - for a standard stream; a pipe takes WAV or AU, and gives AU.\n"
            "\n"
            "MODEL and IN may each be several files or a folder. OUT is then a folder, and every recording\n"
            "goes through every model into OUT/MODEL/IN.wav. With --save-rig, IN and OUT may be left out.\n",
    .groups = {{"Options", FLAGS, 0}, RIG_FLAG_GROUPS(render_arguments, rig)},
    .run = run,
};
