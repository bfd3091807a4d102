#include "cli/arguments.h"
#include "cli/bank/open.h"
#include "cli/commands/command.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "cli/files/output.h"
#include "cli/files/paths.h"
#include "cli/model/models.h"

static int export_bank(const char *in, destination out, tw_reading reading)
{
    tw_bank *bank = open_bank(in, false, NULL, NULL);
    if (bank == NULL) {
        return EXIT_BAD_INPUT;
    }
    lazy_output to = {.to = out};
    tw_error error;
    const tw_status status = tw_bank_export(bank, reading, lazy_output_write, &to, &error);
    tw_bank_close(bank);
    return lazy_output_finish(&to, in, status, &error) == TW_OK ? EXIT_OK : EXIT_BAD_INPUT;
}

typedef struct export_options {
    int reading; ///< -1 if it was not given.
    bool raw, force;
} export_options;

static const char *const READINGS[] = {"columns", "reference", NULL};

static const flag FLAGS[] = {FORCE_FLAG(export_options, force), {0}};

static const flag BANK_FLAGS[] = {
    {"reading", "NAME",
     "column after column over 32768, or row after row over 32767 as the format's reference document has it",
     INTO(export_options, reading), .choices = READINGS, .default_text = "columns"},
    {"raw", NULL, "the 16-bit integers and the scales, as they are stored", INTO(export_options, raw)},
    {0},
};

static int run(int argc, char **argv)
{
    export_options given = {.reading = -1};
    operands files;
    if (!parse_arguments(&export_command, argc, argv, &given, &files) ||
        !expect_operands(&export_command, files, 2, 2)) {
        return EXIT_BAD_USAGE;
    }
    const char *in = files.items[0];
    const destination out = {.name = files.items[1], .force = given.force};
    if (!output_differs_from(out.name, in)) {
        return EXIT_BAD_INPUT;
    }
    if (!output_name_suits(argv[0], out.name, KIND_OTHER, ".safetensors")) {
        return EXIT_BAD_USAGE;
    }
    const bool is_bank = is_bank_file(in);
    if ((given.raw && given.reading >= 0) || (!is_bank && (given.raw || given.reading >= 0))) {
        say_usage(argv[0], "--reading and --raw are for a voicebank, and only one of them at a time");
        return EXIT_BAD_USAGE;
    }
    if (is_bank) {
        return export_bank(in, out, given.raw ? TW_READING_RAW : (tw_reading)(given.reading == TW_READING_REFERENCE));
    }
    tw_model *model = load_model(in, (loading){0});
    const bool saved = model != NULL && save_model(model, in, out, NULL) == TW_OK;
    tw_model_free(model);
    return saved ? EXIT_OK : EXIT_BAD_INPUT;
}

const command export_command = {
    .name = "export",
    .operands = "FILE OUT.safetensors",
    .summary = "Write the tensors of a model or a voicebank as safetensors",
    .example = "tonewright export amp.nam amp.safetensors",
    .help = "Writes every tensor of a model, those of its submodels too, named and shaped, as float32.\n"
            "The metadata key \"nam\" holds the model's JSON without its weights.\n",
    .groups = {{"Options", FLAGS, 0}, {"Options, for a voicebank's quantised tensors", BANK_FLAGS, 0}},
    .run = run,
};
