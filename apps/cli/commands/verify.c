#include "cli/arguments.h"
#include "cli/bank/open.h"
#include "cli/commands/command.h"
#include "cli/console/messages.h"
#include "cli/files/folders.h"
#include "cli/files/kinds.h"
#include "cli/model/bare_model.h"
#include "cli/model/models.h"
#include "cli/model/rig_files.h"

#include <math.h>

/// A size that the format does not let be played is no fault in the file, so that only gets a warning.
static bool can_be_played(const tw_model *model, const char *name)
{
    player largest;
    tw_error error;
    const bool plays = succeeded(player_open(&largest, model, 1, NULL, &error), name, &error);
    player_close(&largest);
    tw_size_info smallest = TW_SIZE_INFO_INIT;
    const tw_status status = plays ? tw_model_get_size(model, 0, &smallest, &error) : TW_OK;
    if (status == TW_ERR_UNSUPPORTED) {
        say_warning(name, "%s", error.message);
        return true;
    }
    return plays && succeeded(status, name, &error);
}

static bool is_usable(const tw_voice *voice, const char *name)
{
    say_warning(name, "this is an editor's voice JSON, not a voicebank");
    bool usable = true;
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(voice, i)) != NULL; i++) {
        const size_t length = array->part == TW_VOICE_TIMING ? 128 : 32;
        size_t finite = 0;
        for (size_t at = 0; at < array->count; at++) {
            finite += isfinite(array->values[at]) != 0;
        }
        if (array->count != length || finite != length) {
            say_error(name, "\"%.*s\" should be %zu finite floats, but has %zu, of which %zu are finite",
                      (int)array->name.size, (const char *)array->name.data, length, array->count, finite);
            usable = false;
        }
    }
    return usable;
}

static bool rig_passes_checks(const char *name)
{
    const loading strictly = {.strict = true};
    tw_rig_file *file = load_rig_file(name, strictly);
    const bool passed = file != NULL && read_rig_slots(file, name, strictly) && rig_file_plays(file, name);
    tw_rig_file_free(file);
    return passed;
}

static bool passes_checks(const char *name)
{
    tw_voice *voice = NULL;
    const file_kind kind = identify_file(name, &voice);
    if (kind == KIND_RIG) {
        return rig_passes_checks(name);
    }
    tw_model *model = kind == KIND_MODEL ? load_model(name, (loading){.strict = true}) : NULL;
    tw_bank *bank = kind == KIND_BANK ? open_bank(name, true, NULL, NULL) : NULL;
    const bool passed =
        bank != NULL || (voice != NULL && is_usable(voice, name)) || (model != NULL && can_be_played(model, name));
    tw_model_free(model);
    tw_bank_close(bank);
    tw_voice_free(voice);
    return passed;
}

static int run(int argc, char **argv)
{
    operands files;
    if (!parse_arguments(&verify_command, argc, argv, NULL, &files) ||
        !expect_operands(&verify_command, files, 1, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    file_list list = {.with_banks = true, .with_rigs = true};
    bool listed = true;
    for (size_t i = 0; i < files.count; i++) {
        listed = file_list_add(&list, files.items[i], NULL) && listed;
    }
    size_t failures = 0;
    for (size_t i = 0; i < list.count; i++) {
        const bool passed = passes_checks(list.paths[i]);
        failures += !passed;
        print_visibly(stdout, list.paths[i]);
        puts(passed ? ": OK" : ": FAILED");
        fflush(stdout);
    }
    if (list.count > 1) {
        printf("%zu OK, %zu FAILED\n", list.count - failures, failures);
    }
    file_list_free(&list);
    return listed && failures == 0 ? EXIT_OK : EXIT_BAD_INPUT;
}

const command verify_command = {
    .name = "verify",
    .operands = "FILE...",
    .summary = "Check that models, rigs and voicebanks are whole and valid",
    .example = "tonewright verify amp.namb models/",
    .help = "Checks each file, or each model under a folder: its header, checksum, config and weights,\n"
            "and that it can be played. It is strict, so NAMB v1 without a checksum fails (E1205).\n"
            "A rig passes if all of its files load and play together.\n"
            "A voicebank gets 25 checks: a broken invariant fails it, and an unmet expectation warns.\n",
    .run = run,
};
