#include "arguments.h"
#include "banks.h"
#include "command.h"
#include "messages.h"
#include "models.h"
#include "output.h"
#include "report/report.h"

/// Returns false after saying why these files cannot share a page.
static bool belong_together(const char *called, operands files, bool are_banks)
{
    for (size_t i = 1; i < files.count; i++) {
        if ((kind_of_file(files.items[i]) == KIND_BANK) != are_banks) {
            say_usage(called, "a page compares amp models or voicebanks, but only one of \"%s\" and \"%s\" is a voicebank",
                      files.items[0], files.items[i]);
            return false;
        }
    }
    if (files.count > (are_banks ? REPORT_MOST_BANKS : REPORT_MOST_MODELS)) {
        say_usage(called, "a page compares up to %d amp models or %d voicebanks, and this is %zu files",
                  REPORT_MOST_MODELS, REPORT_MOST_BANKS, files.count);
        return false;
    }
    return true;
}

/// Returns NULL after saying why there is nothing to draw.
static report_source *open_source(const char **name, double quality)
{
    const file_kind kind = kind_of_file(*name);
    if (kind == KIND_VOICE) {
        say_error(*name, "this is an editor's voice JSON, not a voicebank; \"tonewright voice show\" lists its arrays");
        return NULL;
    }
    const report_options options = {kind == KIND_BANK, quality, say_warning_of, name};
    report_source *source = NULL;
    tw_error error;
    if (report_open(*name, &options, &source, &error) != TW_OK) {
        say_library(*name, &error);
    }
    return source;
}

static int draw(operands files, double quality, const char *out)
{
    report_source *sources[REPORT_MOST_MODELS] = {NULL};
    const char *names[REPORT_MOST_MODELS] = {NULL};
    bool saved = true;
    for (size_t i = 0; i < files.count && saved; i++) {
        names[i] = files.items[i];
        sources[i] = open_source(&names[i], quality);
        saved = sources[i] != NULL;
    }
    if (saved) {
        lazy_output to = {.name = out};
        tw_error error;
        const tw_status status = report_write(sources, files.count, lazy_output_write, &to, &error);
        saved = lazy_output_finish(&to, files.items[0], status, &error) == TW_OK;
    }
    bool sound = true;
    for (size_t i = 0; i < files.count; i++) {
        if (saved && report_has_faults(sources[i])) {
            say_error(files.items[i], "drawn as far as it parses, with the fault marked, in %s", out);
            sound = false;
        }
        report_close(sources[i]);
    }
    return saved && sound ? EXIT_OK : EXIT_BAD_INPUT;
}

static int run(int argc, char **argv)
{
    const char *out = NULL;
    double quality = 1;
    const flag flags[] = {{"output", 'o', .text = &out}, {"quality", .fraction = &quality}, {0}};
    operands files;
    if (!parse_arguments(argc, argv, flags, &files) || !expect_operands(&report_command, files, 1, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    if (out == NULL) {
        say_usage(argv[0], "name the page to write with -o OUT.html");
        return EXIT_BAD_USAGE;
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!output_differs_from(out, files.items[i])) {
            return EXIT_BAD_INPUT;
        }
    }
    if (format_for_name(out) >= 0 || has_bank_extension(out)) {
        say_usage(argv[0], "this writes a web page, so \"%s\" should end in .html", out);
        return EXIT_BAD_USAGE;
    }
    if (!belong_together(argv[0], files, kind_of_file(files.items[0]) == KIND_BANK)) {
        return EXIT_BAD_USAGE;
    }
    return draw(files, quality, out);
}

const command report_command = {
    .name = "report",
    .operands = "FILE... -o OUT.html",
    .summary = "Draw models or voicebanks as a web page",
    .example = "tonewright report amp.nam -o amp.html",
    .help = "Writes one self-contained web page. An amp model is measured by playing it, and up to 8 are\n"
            "overlaid. A voicebank is taken apart, and two are compared. A .namb or a voicebank also gets\n"
            "a map of its bytes. A damaged one is drawn as far as it parses, and the exit status is then 1.\n"
            "\nOptions:\n"
            "  -o, --output FILE  the page to write; - is standard output\n"
            "  --quality 0..1     the size to measure, of a model that has several (default 1, the largest)\n",
    .run = run,
};
