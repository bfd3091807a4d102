#include "cli/survey/survey.h"
#include "cli/arguments.h"
#include "cli/batch/batch.h"
#include "cli/commands/command.h"
#include "cli/console/messages.h"
#include "cli/model/models.h"
#include "cli/survey/duplicates.h"
#include "cli/survey/listing.h"

#include <math.h>

typedef struct request {
    survey_options options;
    int order; ///< An index into ORDERS, or -1.
    const char *like;
    bool reversed, as_json, as_csv;
} request;

static const survey_key ORDERS[] = {KEY_FILE, KEY_LOUDNESS, KEY_DRIVE, KEY_BRIGHTNESS, KEY_CABINET, KEY_CPU_COST};

static const char *order_name(size_t index)
{
    return index < sizeof ORDERS / sizeof ORDERS[0] ? survey_key_name(ORDERS[index]) : NULL;
}

static bool print_of_file(const char *name, double quality, sound_print *print)
{
    tw_model *model = load_model(name, (loading){0});
    tw_error error;
    const bool measured = model != NULL && succeeded(measure_print(model, quality, print, &error), name, &error);
    tw_model_free(model);
    if (measured && isnan(print->bands[0])) {
        say_error(name, "the model is silent or overflows, so nothing can sound like it");
        return false;
    }
    return measured;
}

/// Puts the duplicates first, group by group, and leaves only them in `rows`. Returns how many groups there are.
static size_t keep_duplicates(survey *done, listing *rows)
{
    const size_t groups = number_groups(done->entries, done->measured);
    sort_entries(done->entries, done->measured, KEY_GROUP, false);
    while (rows->count > 0 && done->entries[rows->count - 1].group == 0) {
        rows->count--;
    }
    return groups;
}

static void list(const request *asked, survey *done)
{
    listing rows = {done->entries, done->measured, asked->like != NULL, asked->options.finds_duplicates};
    const survey_key usual_order = rows.with_distance ? KEY_DISTANCE : KEY_FILE;
    sort_entries(done->entries, done->measured, asked->order >= 0 ? ORDERS[asked->order] : usual_order,
                 asked->reversed);
    const size_t groups = rows.with_group ? keep_duplicates(done, &rows) : 0;
    if (asked->as_json || asked->as_csv) {
        (asked->as_json ? print_survey_json : print_survey_csv)(rows);
        return;
    }
    print_survey_table(rows);
    if (done->files.count == 0) {
        return;
    }
    printf("%s%zu measured, %zu failed", rows.count > 0 ? "\n" : "", done->measured, done->failed);
    if (groups > 0) {
        printf("; %zu files are in %zu group%s of duplicates", rows.count, groups, groups == 1 ? "" : "s");
    }
    puts(rows.with_group && groups == 0 ? "; no duplicates" : "");
}

static const flag FLAGS[] = {
    {"sort", "KEY", "list from low to high", INTO(request, order), .choice_at = order_name, .default_text = "file"},
    {"reverse", NULL, "list from high to low", INTO(request, reversed)},
    {"like", "MODEL", "list by closeness to the sound of MODEL", INTO(request, like), .is_file = true},
    {"duplicates", NULL, "list only groups of one capture in other sizes, formats or levels",
     INTO(request, options.finds_duplicates)},
    {"json", NULL, "print a list with one object for each model", INTO(request, as_json)},
    {"csv", NULL, "print a table for a spreadsheet", INTO(request, as_csv)},
    {"quality", "Q", "the size to measure, of a model that has several",
     PARAMETER_INTO(TW_PARAMETER_QUALITY, request, options.quality)},
    {"jobs", "N", "the most threads", INTO(request, options.threads), .most = MOST_JOBS,
     .default_text = "one for each core"},
    {0},
};

static int run(int argc, char **argv)
{
    request asked = {.options.quality = tw_parameter_at(TW_PARAMETER_QUALITY)->range.default_value, .order = -1};
    operands paths;
    if (!parse_arguments(&survey_command, argc, argv, &asked, &paths) ||
        !expect_operands(&survey_command, paths, 1, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    if (asked.as_json && asked.as_csv) {
        say_usage(argv[0], "choose either --json or --csv");
        return EXIT_BAD_USAGE;
    }
    sound_print liked;
    if (asked.like != NULL && !print_of_file(asked.like, asked.options.quality, &liked)) {
        return EXIT_BAD_INPUT;
    }
    survey done = run_survey(paths.items, paths.count, asked.options);
    for (size_t i = 0; asked.like != NULL && i < done.measured; i++) {
        done.entries[i].distance = print_distance(&liked, &done.entries[i].profile.print, HUGE_VAL);
    }
    list(&asked, &done);
    const int status = done.complete ? EXIT_OK : EXIT_BAD_INPUT;
    survey_free(&done);
    return status;
}

const command survey_command = {
    .name = "survey",
    .operands = "FOLDER...",
    .summary = "Play every model in a collection, and list how each one sounds",
    .example = "tonewright survey models/ --sort drive",
    .help = "Plays every model under the folders, or in the files that are named, and lists its loudness,\n"
            "its drive (under 3 dB is clean, about 20 crunch, over 30 high gain), its brightness, whether\n"
            "it seems to include a cabinet, and its CPU cost against a standard A1 capture. It changes no\n"
            "file. \"tonewright report FOLDER\" draws the same as a web page.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
