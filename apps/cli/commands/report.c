#include "cli/report/report.h"
#include "cli/arguments.h"
#include "cli/commands/command.h"
#include "cli/console/messages.h"
#include "cli/files/folders.h"
#include "cli/files/kinds.h"
#include "cli/files/output.h"
#include "cli/files/paths.h"
#include "cli/survey/survey.h"

/// `name` must outlive the source, whose findings are printed under it.
static int open_source(const char **name, const char *first_name, double quality, report_source **source)
{
    tw_voice *voice = NULL;
    const file_kind kind = identify_file(*name, &voice);
    const bool is_voice = voice != NULL;
    tw_voice_free(voice);
    if (is_voice) {
        say_error(*name, "this is an editor's voice JSON, not a voicebank; \"tonewright voice show\" lists its arrays");
    }
    if (kind == KIND_VOICE || refuse_old_model(*name)) {
        return EXIT_BAD_INPUT;
    }
    const report_options options = {kind == KIND_BANK, quality, say_warning_of, name};
    tw_error error;
    if (!succeeded(report_open(*name, &options, source, &error), *name, &error)) {
        return EXIT_BAD_INPUT;
    }
    // Only now, so that a missing file is not taken for the other kind.
    if (options.is_bank != is_bank_file(first_name)) {
        say_usage(report_command.name,
                  "a page compares amp models or voicebanks, but only one of \"%s\" and \"%s\" is a voicebank",
                  first_name, *name);
        return EXIT_BAD_USAGE;
    }
    return EXIT_OK;
}

static int save_page(report_source *const *sources, operands files, destination out)
{
    lazy_output to = {.to = out};
    tw_error error;
    const tw_status written = report_write(sources, files.count, lazy_output_write, &to, &error);
    if (lazy_output_finish(&to, files.items[0], written, &error) != TW_OK) {
        return EXIT_BAD_INPUT;
    }
    int status = EXIT_OK;
    for (size_t i = 0; i < files.count; i++) {
        if (report_has_faults(sources[i])) {
            say_error(files.items[i], "drawn as far as it parses, with the fault marked, in %s", out.name);
            status = EXIT_BAD_INPUT;
        }
    }
    return status;
}

static int draw(operands files, double quality, destination out)
{
    report_source *sources[REPORT_MOST_MODELS] = {NULL};
    const char *names[REPORT_MOST_MODELS] = {NULL};
    int status = EXIT_OK;
    for (size_t i = 0; i < files.count && status == EXIT_OK; i++) {
        names[i] = files.items[i];
        status = open_source(&names[i], names[0], quality, &sources[i]);
    }
    if (status == EXIT_OK) {
        status = save_page(sources, files, out);
    }
    for (size_t i = 0; i < files.count; i++) {
        report_close(sources[i]);
    }
    return status;
}

static int draw_collection(operands paths, double quality, destination out)
{
    survey all = run_survey(paths.items, paths.count, (survey_options){.quality = quality, .finds_duplicates = true});
    bool written = all.files.count > 0;
    for (size_t i = 0; written && i < all.files.count; i++) {
        written = output_differs_from(out.name, all.files.paths[i]);
    }
    if (written) {
        lazy_output to = {.to = out};
        tw_error error;
        const tw_status status = report_write_collection(&all, lazy_output_write, &to, &error);
        written = lazy_output_finish(&to, NULL, status, &error) == TW_OK;
    }
    if (written && all.failed > 0) {
        say_error(out.name, "drawn without the %zu of %zu files that could not be measured", all.failed,
                  all.files.count);
    }
    const int status = written && all.complete ? EXIT_OK : EXIT_BAD_INPUT;
    survey_free(&all);
    return status;
}

typedef struct report_arguments {
    destination out;
    double quality;
} report_arguments;

static const flag FLAGS[] = {
    {"output", "FILE", "the page to write; - is standard output", INTO(report_arguments, out.name), .letter = 'o',
     .is_file = true},
    {"quality", "Q", "the size to measure, of a model that has several",
     PARAMETER_INTO(TW_PARAMETER_QUALITY, report_arguments, quality)},
    FORCE_FLAG(report_arguments, out.force),
    {0},
};

static int run(int argc, char **argv)
{
    report_arguments given = {.quality = tw_parameter_at(TW_PARAMETER_QUALITY)->range.default_value};
    operands files;
    if (!parse_arguments(&report_command, argc, argv, &given, &files) ||
        !expect_operands(&report_command, files, 1, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    const destination out = given.out;
    if (out.name == NULL) {
        say_usage(argv[0], "name the page to write with -o OUT.html");
        return EXIT_BAD_USAGE;
    }
    bool has_folder = false;
    for (size_t i = 0; i < files.count; i++) {
        has_folder = has_folder || is_folder_to_search(files.items[i]);
        if (!output_differs_from(out.name, files.items[i])) {
            return EXIT_BAD_INPUT;
        }
    }
    if (!output_name_suits(argv[0], out.name, KIND_OTHER, ".html")) {
        return EXIT_BAD_USAGE;
    }
    if (files.count > REPORT_MOST_BANKS && is_bank_file(files.items[0])) {
        say_usage(argv[0], "a page compares up to %d voicebanks, and this is %zu files", REPORT_MOST_BANKS,
                  files.count);
        return EXIT_BAD_USAGE;
    }
    return (has_folder || files.count > REPORT_MOST_MODELS ? draw_collection : draw)(files, given.quality, out);
}

const command report_command = {
    .name = "report",
    .operands = "FILE|FOLDER... -o OUT.html",
    .summary = "Draw models or voicebanks as a web page",
    .example = "tonewright report amp.nam -o amp.html",
    .help = "Writes one self-contained web page. An amp model is measured by playing it, and up to 8 are\n"
            "overlaid. A voicebank is taken apart, and two are compared. A .namb or a voicebank also gets\n"
            "a map of its bytes. A damaged one is drawn as far as it parses, and the exit status is then 1.\n"
            "A folder, or more than 8 models, is surveyed, and drawn as a map and a sortable table.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
