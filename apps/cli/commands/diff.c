#include "cli/arguments.h"
#include "cli/bank/info.h"
#include "cli/bank/open.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/files/kinds.h"
#include "cli/model/model_diff.h"
#include "cli/model/models.h"

/// The exit statuses of diff(1).
enum { SAME = 0, DIFFERENT = 1, TROUBLE = 2 };

static int diff_models(const char *first, const char *second, bool as_json)
{
    tw_model *a = load_model(first, (loading){0});
    tw_model *b = load_model(second, (loading){0});
    int status = TROUBLE;
    if (a != NULL && b != NULL) {
        status = print_model_diff(a, b, as_json) ? SAME : DIFFERENT;
    }
    tw_model_free(a);
    tw_model_free(b);
    return status;
}

static int diff_banks(const char *first, const char *second, bool as_json)
{
    tw_bank *a = open_bank(first, false, NULL, NULL);
    tw_bank *b = open_bank(second, false, NULL, NULL);
    int status = TROUBLE;
    if (a != NULL && b != NULL) {
        status = print_bank_diff(a, b, as_json) ? SAME : DIFFERENT;
    }
    tw_bank_close(a);
    tw_bank_close(b);
    return status;
}

/// A ZIP archive may be a voicebank's package, but beside a model it is far more likely a pack of models.
static bool is_bank_beside(const char *name, const char *beside)
{
    return is_bank_file(name) && !(has_extension(name, ".zip") && is_model_file(beside));
}

typedef struct request {
    bool as_json;
} request;

static const flag FLAGS[] = {
    {"json", NULL, "print JSON", INTO(request, as_json)},
    {0},
};

static int run(int argc, char **argv)
{
    request asked = {0};
    operands files;
    if (!parse_arguments(&diff_command, argc, argv, &asked, &files) || !expect_operands(&diff_command, files, 2, 2)) {
        return TROUBLE;
    }
    trouble_status = TROUBLE;
    const char *a = files.items[0];
    const char *b = files.items[1];
    return (is_bank_beside(a, b) || is_bank_beside(b, a) ? diff_banks : diff_models)(a, b, asked.as_json);
}

const command diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "Compare two models, or two voicebanks, by meaning",
    .example = "tonewright diff amp.nam amp.namb",
    .help = "Compares two models in any formats by what they mean, not by their bytes. It gives a verdict,\n"
            "the error-to-signal ratio (ESR) of B's sound against A's, and each setting, metadata key and\n"
            "tensor that differs. It exits with 0 if they are the same, 1 if not, and 2 on trouble.\n"
            "Two voicebanks are compared by backbone, properties, per-voice arrays and records.\n",
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
