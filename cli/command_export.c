#include "arguments.h"
#include "command.h"
#include "messages.h"
#include "models.h"
#include "output.h"

static int run(int argc, char **argv)
{
    operands files;
    if (!parse_arguments(argc, argv, (const flag[]){{0}}, &files) || !expect_operands(&export_command, files, 2, 2)) {
        return EXIT_BAD_USAGE;
    }
    const char *in = files.items[0];
    const char *out = files.items[1];
    if (!output_differs_from(out, in)) {
        return EXIT_BAD_INPUT;
    }
    if (format_for_name(out) >= 0) {
        say_usage(argv[0], "this writes safetensors; \"tonewright convert\" writes \"%s\"", out);
        return EXIT_BAD_USAGE;
    }
    tw_model *model = load_model(in, NULL, (loading){0});
    const bool saved = model != NULL && save_model(model, in, out, NULL) == TW_OK;
    tw_model_free(model);
    return saved ? EXIT_OK : EXIT_BAD_INPUT;
}

const command export_command = {
    .name = "export",
    .operands = "FILE OUT.safetensors",
    .summary = "Write a model's tensors as safetensors",
    .example = "tonewright export amp.nam amp.safetensors",
    .help = "Writes every tensor of a model, those of its submodels too, named and shaped, as float32.\n"
            "The metadata key \"nam\" holds the model's JSON without its weights.\n",
    .run = run,
};
