#include "cli/arguments.h"
#include "cli/batch/batch.h"
#include "cli/batch/clashes.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "cli/files/paths.h"
#include "cli/model/c_array.h"
#include "cli/model/impulse_model.h"
#include "cli/model/in_place.h"
#include "cli/model/models.h"
#include "os/names.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct conversion {
    tw_write_options options;
    int format, layout; ///< As given. The format is -1 if it was not.
    const char **edits;
    const char *array; ///< The name of the C array to write, or NULL for a model file.
    bool force, in_place;
    size_t threads;
    atomic_bool bad_usage; ///< An edit is malformed, so no file can succeed.
    atomic_bool kept_text_weights, refused_container;
} conversion;

static bool has_one_size(const tw_model *model)
{
    tw_size_info smallest = TW_SIZE_INFO_INIT;
    return tw_model_get_size(model, 0, &smallest, NULL) == TW_OK && smallest.next_quality > 1;
}

static bool convert_file(conversion *how, const char *source, const char *target)
{
    tw_model *model = is_audio_file(source) ? load_impulse_as_model(source) : load_model(source, (loading){0});
    if (model == NULL) {
        return false;
    }
    const tw_write_options *options = &how->options;
    const destination to = {.name = target, .force = how->force};
    const tw_status status = how->array != NULL ? save_model_as_array(model, source, to, options, how->array)
                                                : save_model(model, source, to, options);
    if (status == TW_ERR_ARGUMENT) {
        how->bad_usage = true;
    }
    if (status == TW_OK && options->quality != TW_ALL_SIZES && has_one_size(model)) {
        say_warning(source, "the model has only one size, so --quality makes it no smaller");
    }
    if (strcmp(info_of(model).architecture, "SlimmableContainer") == 0 && options->quality == TW_ALL_SIZES) {
        if (status == TW_OK && options->format == TW_FORMAT_NAMB && !options->packed) {
            how->kept_text_weights = true;
        }
        if (status == TW_ERR_UNSUPPORTED && options->format != TW_FORMAT_NAMB && options->format != TW_FORMAT_NAM) {
            how->refused_container = true;
        }
    }
    tw_model_free(model);
    return status == TW_OK;
}

static int finish(const conversion *how, bool complete)
{
    if (how->kept_text_weights) {
        say_error(NULL, "note: a container's weights stay as text, as other players need. For a small file that loads "
                        "fast, add --quality 1 (one size only), or --packed (all sizes; only Tonewright reads it)");
    }
    if (how->refused_container) {
        say_error(NULL, "note: --quality 1 writes a container's largest size as a plain model, and --quality 0 its "
                        "smallest");
    }
    if (how->bad_usage) {
        return EXIT_BAD_USAGE;
    }
    return complete ? EXIT_OK : EXIT_BAD_INPUT;
}

/// Returns `folder/name` with the format's extension in place of a model's or an impulse response's.
static char *target_in(const char *folder, const char *name, tw_format format)
{
    char *stem = must_have(strdup(name));
    char *extension = strrchr(stem, '.');
    if (extension != NULL && (format_for_name(stem) >= 0 || has_audio_extension(stem))) {
        *extension = '\0';
    }
    char *target = join_path(folder, stem, format == TW_FORMAT_NAM ? ".nam" : ".namb");
    free(stem);
    return target;
}

typedef enum outcome { PENDING, CONVERTED, KEPT, FAILED, NEEDLESS, OUTCOMES } outcome;

typedef struct folder_conversion {
    conversion *how;
    file_list sources;
    planned_output *outputs; ///< By source.
    outcome *outcomes;       ///< By source.
} folder_conversion;

static void run_task(void *context, size_t index)
{
    const folder_conversion *all = context;
    const char *target = all->outputs[index].path;
    if (all->outcomes[index] == PENDING) {
        const bool done = !all->how->bad_usage && make_folders_for(target) &&
                          convert_file(all->how, all->sources.paths[index], target);
        all->outcomes[index] = done ? CONVERTED : FAILED;
    }
}

/// For a source that is its own target, as when a folder is converted into itself.
static outcome check_in_place(const tw_write_options *options, const char *source)
{
    tw_model *model = load_model(source, (loading){.quiet = true});
    if (model == NULL) {
        return FAILED;
    }
    const bool unchanged = info_of(model).format == options->format && options->set[0] == NULL && !options->packed &&
                           options->quality == TW_ALL_SIZES && options->layout == TW_LAYOUT_ORIGINAL;
    tw_model_free(model);
    if (!unchanged) {
        say_error(source,
                  "not converted, because it would replace itself; choose another output folder, or --in-place");
    }
    return unchanged ? NEEDLESS : FAILED;
}

static outcome check_task(const folder_conversion *all, size_t index)
{
    const char *source = all->sources.paths[index];
    const planned_output *planned = &all->outputs[index];
    if (is_same_file(source, planned->path)) {
        // Beside a.nam, a.namb is the output of an earlier run, and is counted with its source.
        return planned->shared ? NEEDLESS : check_in_place(&all->how->options, source);
    }
    if (!all->how->force && path_exists(planned->path)) {
        return KEPT;
    }
    if (planned->input != NULL) {
        say_error(source, "not converted, because %s is one of the inputs; choose another output folder",
                  planned->path);
        return FAILED;
    }
    if (planned->first != index) {
        say_warning(source, "passed over, because %s is written from %s", planned->path,
                    all->sources.paths[planned->first]);
        return KEPT;
    }
    return PENDING;
}

static void plan_tasks(const folder_conversion *all, const char *in, const char *out)
{
    for (size_t i = 0; i < all->sources.count; i++) {
        const char *inside = all->sources.paths[i] + strlen(in);
        all->outputs[i].path = target_in(out, inside + tw_is_separator(*inside), all->how->options.format);
    }
    find_clashes(all->outputs, all->sources.count, (const file_list *const[]){&all->sources, NULL});
    for (size_t i = 0; i < all->sources.count; i++) {
        all->outcomes[i] = check_task(all, i);
    }
}

static int convert_folder(conversion *how, const char *in, const char *out)
{
    if (!is_folder(out) && (path_exists(out) || format_for_name(out) >= 0 || is_standard_stream(out))) {
        say_usage("convert", "IN is a folder, so OUT must be one too, and not \"%s\"", out);
        return EXIT_BAD_USAGE;
    }
    folder_conversion all = {.how = how};
    const bool listed = file_list_add(&all.sources, in, out);
    const size_t count = all.sources.count;
    all.outputs = must_have(calloc(count + 1, sizeof *all.outputs));
    all.outcomes = must_have(calloc(count + 1, sizeof *all.outcomes));
    plan_tasks(&all, in, out);
    run_batch(count, how->threads, run_task, &all);

    size_t counts[OUTCOMES] = {0};
    for (size_t i = 0; i < count; i++) {
        counts[all.outcomes[i]]++;
        free(all.outputs[i].path);
    }
    if (count > 0 && counts[NEEDLESS] == count) {
        say_warning(in, "every model here is in that format already");
    }
    if (count > 0 && !how->bad_usage) {
        printf("%zu converted, %zu kept, %zu failed%s\n", counts[CONVERTED], counts[KEPT], counts[FAILED],
               counts[KEPT] > 0 && !how->force ? " (--force replaces outputs that exist)" : "");
    }
    free(all.outputs);
    free(all.outcomes);
    file_list_free(&all.sources);
    return finish(how, listed && counts[FAILED] == 0);
}

static int convert_one(conversion *how, const char *in, const char *out, bool into_folder)
{
    char *target = into_folder ? target_in(out, last_part_of(in), how->options.format) : must_have(strdup(out));
    const bool kept = into_folder && !how->force && path_exists(target) && !is_same_file(target, in);
    if (kept) {
        say_error(target, "this exists already; --force replaces it");
    }
    const bool done = !kept && output_differs_from(target, in) && (!into_folder || make_folders_for(target)) &&
                      convert_file(how, in, target);
    free(target);
    return finish(how, done);
}

static int convert_to_array(conversion *how, const char *in, const char *out, int format)
{
    if (format == TW_FORMAT_NAM || format_for_name(out) >= 0) {
        say_usage("convert", "a C array holds a binary model, and goes in a source file such as amp.h");
        return EXIT_BAD_USAGE;
    }
    if (how->array != NULL && !is_c_identifier(how->array)) {
        say_usage("convert", "--array needs a name that C allows, such as my_amp, and not \"%s\"", how->array);
        return EXIT_BAD_USAGE;
    }
    char *name = how->array != NULL ? must_have(strdup(how->array)) : array_name_for(out);
    how->array = name;
    how->options.format = format >= 0 ? (tw_format)format : TW_FORMAT_TONE3000;
    const int status = convert_one(how, in, out, false);
    free(name);
    return status;
}

static int convert(conversion *how, const char *in, const char *out, int format)
{
    const bool into_folder =
        is_folder_to_search(in) || is_folder(out) || (*out != '\0' && tw_is_separator(out[strlen(out) - 1]));
    const int suggested = into_folder ? TW_FORMAT_NAMB : format_for_name(out);
    if (!into_folder && !output_name_suits("convert", out, KIND_MODEL, ".nam or .namb")) {
        return EXIT_BAD_USAGE;
    }
    if (how->array != NULL || (has_source_extension(out) && !is_folder(out))) {
        if (into_folder) {
            say_usage("convert", "a C array holds one model, so neither IN nor OUT can be a folder");
            return EXIT_BAD_USAGE;
        }
        return convert_to_array(how, in, out, format);
    }
    if (format < 0 && suggested < 0) {
        say_usage("convert", "\"%s\" ends in neither .nam nor .namb, so it needs --format", out);
        return EXIT_BAD_USAGE;
    }
    how->options.format = (tw_format)(format >= 0 ? format : suggested);
    if (!into_folder && suggested >= 0 && (suggested == TW_FORMAT_NAM) != (how->options.format == TW_FORMAT_NAM)) {
        say_warning(out, "other players go by the extension, which is not that of --format %s", format_names[format]);
    }
    return is_folder_to_search(in) ? convert_folder(how, in, out) : convert_one(how, in, out, into_folder);
}

static int convert_in_place(const conversion *how, operands paths)
{
    if (how->format >= 0 || how->layout != TW_LAYOUT_ORIGINAL || how->options.quality != TW_ALL_SIZES ||
        how->options.packed || how->array != NULL) {
        say_usage("convert", "--in-place keeps each file's own format and sizes, so it takes no --format, --layout, "
                             "--quality, --packed or --array");
        return EXIT_BAD_USAGE;
    }
    if (how->edits[0] == NULL || paths.count == 0) {
        say_usage("convert", "--in-place takes FILE or FOLDER..., and at least one --set KEY=VALUE");
        return EXIT_BAD_USAGE;
    }
    return edit_in_place(paths, how->edits, how->threads);
}

static const flag FLAGS[] = {
    {"format", "NAME", "what to write", INTO(conversion, format), .choices = format_names,
     .default_text = "by OUT's extension; namb, which is v2, for .namb and for folders, and tone3000 for a C array"},
    {"layout", "NAME", "the order of the weights, where auto reorders those that it safely can",
     INTO(conversion, layout), .choices = layout_names, .default_text = "original"},
    {"quality", "Q", "write a plain model of only the size that plays at Q",
     PARAMETER_INTO(TW_PARAMETER_QUALITY, conversion, options.quality), .default_text = "all sizes"},
    {"packed", NULL, "store nested models' weights as binary: small and fast, for Tonewright only",
     INTO(conversion, options.packed)},
    {"array", "NAME", "write C source, with the binary model as an array of this name", INTO(conversion, array),
     .default_text = "amp_namb, if OUT is amp.h or amp.c"},
    {"set", "KEY=VALUE", "set a metadata key, or with no VALUE remove it; may be repeated", INTO(conversion, edits)},
    {"in-place", NULL, "take any number of files and folders, and make the edits of --set where they are",
     INTO(conversion, in_place)},
    FORCE_FOLDER_FLAG(conversion, force),
    {"jobs", "N", "the most threads for a folder", INTO(conversion, threads), .most = MOST_JOBS,
     .default_text = "one for each core"},
    {0},
};

static int run(int argc, char **argv)
{
    conversion how = {.options = TW_WRITE_OPTIONS_INIT, .format = -1, .layout = TW_LAYOUT_ORIGINAL};
    how.edits = must_have(calloc((size_t)argc, sizeof(char *)));
    operands files;
    int status = EXIT_BAD_USAGE;
    const bool parsed = parse_arguments(&convert_command, argc, argv, &how, &files);
    if (parsed && how.in_place) {
        status = convert_in_place(&how, files);
    } else if (parsed && expect_operands(&convert_command, files, 2, 2)) {
        how.options.layout = how.layout > TW_LAYOUT_INTERLEAVED4 ? TW_LAYOUT_AUTO : (tw_layout)how.layout;
        how.options.set = how.edits;
        status = convert(&how, files.items[0], files.items[1], how.format);
    }
    free(how.edits);
    return status;
}

const command convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "Convert a model, or a folder of them, between .nam and both kinds of .namb",
    .example = "tonewright convert amp.nam amp.namb --set name=\"My amp\"",
    .help = "Converts the model IN to OUT, whose extension picks the format. Nothing is lost without a\n"
            "warning. If IN is a folder, every model under it is converted into the folder OUT.\n"
            "A mono or stereo impulse response as IN becomes a Linear model.\n"
            "An OUT that ends in .h or .c gets a binary model as a C array, for firmware.\n"
            "--set loudness=measured plays each size and stores its loudness, by which players normalise.\n"
            "--set sample_rate=N fills in a missing rate.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
