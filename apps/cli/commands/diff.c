#include "cli/arguments.h"
#include "cli/bank/info.h"
#include "cli/bank/open.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "cli/model/compare_sound.h"
#include "cli/model/models.h"
#include "common/text.h"

#include <inttypes.h>
#include <math.h>

/// The exit statuses of diff(1).
enum { SAME = 0, DIFFERENT = 1, TROUBLE = 2 };

typedef struct tally {
    size_t of_kind[TW_DIFFERENCE_TENSOR + 1];
    size_t only_in[2]; ///< Tensors, which are counted rather than listed: another structure has hundreds.
} tally;

static void print_value(const char *text)
{
    char start[100];
    const char *rest = make_visible(text != NULL ? text : "(none)", start, sizeof start);
    printf("%s%s", start, *rest != '\0' ? "..." : "");
}

static void print_difference(void *context, const tw_difference *difference)
{
    static const char *const headings[] = {"Config:", "Metadata:", "Tensors:"};
    tally *counts = context;
    if (counts->of_kind[difference->kind]++ == 0) {
        puts(headings[difference->kind]);
    }
    if (difference->kind == TW_DIFFERENCE_TENSOR && (difference->a == NULL || difference->b == NULL)) {
        counts->only_in[difference->a == NULL]++;
        return;
    }
    fputs("  ", stdout);
    print_visibly(stdout, difference->name);
    if (difference->count > 0) {
        printf(" %s: %" PRIu64 " of %" PRIu64 " values differ, by at most %.3g\n", difference->a, difference->changed,
               difference->count, difference->largest_change);
        return;
    }
    fputs(": ", stdout);
    print_value(difference->a);
    fputs(" -> ", stdout);
    print_value(difference->b);
    putchar('\n');
}

static bool print_sound(const tw_model *a, const tw_model *b, double quality, const char *heading)
{
    double esr = 0;
    tw_error error;
    const tw_status status = compare_sound(a, b, quality, &esr, &error);
    if (status == TW_ERR_NO_MEMORY) {
        return succeeded(status, NULL, &error);
    }
    if (status != TW_OK) {
        printf("%s: not compared: ", heading);
        print_visibly(stdout, error.message);
        putchar('\n');
    } else if (esr == 0) {
        printf("%s: identical (ESR 0)\n", heading);
    } else {
        printf("%s: ESR %.3g (%.1f dB)\n", heading, esr, 10 * log10(esr));
    }
    return true;
}

static bool has_sizes(const tw_model *model)
{
    tw_size_info smallest = TW_SIZE_INFO_INIT;
    must_have_had_memory(tw_model_get_size(model, 0, &smallest, NULL) != TW_ERR_NO_MEMORY);
    return smallest.next_quality <= 1;
}

static int compare(const tw_model *a, const tw_model *b)
{
    tally counts = {0};
    tw_error error;
    if (!succeeded(tw_model_diff(a, b, print_difference, &counts, &error), NULL, &error)) {
        return TROUBLE;
    }
    if (counts.only_in[0] + counts.only_in[1] > 0) {
        printf("  %zu only in A, and %zu only in B\n", counts.only_in[0], counts.only_in[1]);
    }
    const size_t *of_kind = counts.of_kind;
    const bool same =
        of_kind[TW_DIFFERENCE_CONFIG] + of_kind[TW_DIFFERENCE_METADATA] + of_kind[TW_DIFFERENCE_TENSOR] == 0;
    if (same) {
        puts("The models are the same: config, metadata and weights.");
    }
    const bool sizes = has_sizes(a) || has_sizes(b);
    if (!print_sound(a, b, 1, sizes ? "Sound at quality 1" : "Sound") ||
        (sizes && !print_sound(a, b, 0, "Sound at quality 0"))) {
        return TROUBLE;
    }
    return same ? SAME : DIFFERENT;
}

static int diff_models(const char *first, const char *second)
{
    tw_model *a = load_model(first, (loading){0});
    tw_model *b = load_model(second, (loading){0});
    const int status = a != NULL && b != NULL ? compare(a, b) : TROUBLE;
    tw_model_free(a);
    tw_model_free(b);
    return status;
}

static int diff_banks(const char *first, const char *second)
{
    tw_bank *a = open_bank(first, false, NULL, NULL);
    tw_bank *b = open_bank(second, false, NULL, NULL);
    int status = TROUBLE;
    if (a != NULL && b != NULL) {
        status = print_bank_diff(a, b) ? SAME : DIFFERENT;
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

static int run(int argc, char **argv)
{
    operands files;
    if (!parse_arguments(&diff_command, argc, argv, NULL, &files) || !expect_operands(&diff_command, files, 2, 2)) {
        return TROUBLE;
    }
    trouble_status = TROUBLE;
    const char *a = files.items[0];
    const char *b = files.items[1];
    return (is_bank_beside(a, b) || is_bank_beside(b, a) ? diff_banks : diff_models)(a, b);
}

const command diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "Compare two models, or two voicebanks, by meaning",
    .example = "tonewright diff amp.nam amp.namb",
    .help = "Compares two models in any formats by what they mean, not by their bytes. It lists each\n"
            "setting, metadata key and tensor that differs, then the error-to-signal ratio (ESR) of B's\n"
            "sound against A's. It exits with 0 if they are the same, 1 if not, and 2 on trouble.\n"
            "Two voicebanks are compared by backbone, properties, per-voice arrays and records.\n",
    .run = run,
};
