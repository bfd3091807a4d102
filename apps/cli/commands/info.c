#include "cli/bank/info.h"
#include "cli/arguments.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "cli/files/folders.h"
#include "cli/files/kinds.h"
#include "cli/files/paths.h"
#include "cli/model/model_info.h"
#include "cli/model/models.h"
#include "cli/model/rig_info.h"

#include <stdlib.h>

typedef struct listing {
    json_object *rows; ///< NULL unless JSON is wanted.
    bool as_json, as_table, with_memory;
    bank_views views;
    model_table models;
    char **table_banks; ///< They come after the models, since they are grouped.
    size_t table_bank_count;
    char **table_rigs;
    size_t table_rig_count;
} listing;

static bool describe_model(listing *all, const char *name)
{
    tw_model *model = load_model(name, (loading){0});
    if (model == NULL) {
        return false;
    }
    if (all->rows != NULL) {
        add_model_json(all->rows, model, name, all->with_memory);
    } else if (all->as_table) {
        add_model_row(&all->models, model, name);
    } else {
        print_model(model, name, all->with_memory);
    }
    tw_model_free(model);
    return true;
}

/// Frees `voice`, which is NULL if it could not be read.
static bool describe_voice(const listing *all, const char *name, tw_voice *voice)
{
    if (voice == NULL) {
        return false;
    }
    if (all->rows != NULL) {
        json_object *row = push_object(all->rows);
        put_text(row, "file", name);
        put_text(row, "kind", "editor voice");
        add_voice_json(row, voice, NULL);
    } else {
        print_visibly(stdout, name);
        puts(": an editor's voice JSON, not a voicebank: it has per-voice arrays, and no weights");
        if (!all->as_table) {
            print_voice(voice, false, false);
        }
    }
    tw_voice_free(voice);
    return true;
}

static bool describe(listing *all, char *name)
{
    tw_voice *voice = NULL;
    const file_kind kind = identify_file(name, &voice);
    if (kind == KIND_RIG && all->as_table && all->rows == NULL) {
        all->table_rigs[all->table_rig_count++] = name;
        return true;
    }
    if (kind == KIND_RIG) {
        return describe_rig(name, all->rows);
    }
    if (kind != KIND_BANK) {
        return kind == KIND_MODEL ? describe_model(all, name) : describe_voice(all, name, voice);
    }
    if (all->rows != NULL) {
        return add_bank_json(all->rows, name, all->views);
    }
    if (all->as_table) {
        all->table_banks[all->table_bank_count++] = name;
        return true;
    }
    return print_bank(name, all->views);
}

static const flag FLAGS[] = {
    {"json", NULL, "print a JSON list with one object for each file", INTO(listing, as_json)},
    {"memory", NULL, "add the flash and RAM that each size of a model needs in a pedal", INTO(listing, with_memory)},
    {0},
};

static const flag BANK_FLAGS[] = {
    {"chain", NULL, "every record of the property chain", INTO(listing, views.chain)},
    {"config", NULL, "the configuration blob", INTO(listing, views.config)},
    {"tree", NULL, "every record of the sections", INTO(listing, views.tree)},
    {"network", NULL, "the layers and widths of the readable section", INTO(listing, views.network)},
    {"dictionaries", NULL, "the phonemes, and their names across languages", INTO(listing, views.dictionaries)},
    {"tensors", NULL, "how many weights there are, and how often they clip", INTO(listing, views.tensors)},
    {0},
};

static int run(int argc, char **argv)
{
    listing all = {0};
    const bank_views *views = &all.views;
    operands files;
    if (!parse_arguments(&info_command, argc, argv, &all, &files) ||
        !expect_operands(&info_command, files, 1, SIZE_MAX)) {
        return EXIT_BAD_USAGE;
    }
    file_list list = {.with_banks = true, .with_rigs = true};
    bool complete = true;
    for (size_t i = 0; i < files.count; i++) {
        complete = file_list_add(&list, files.items[i], NULL) && complete;
    }
    const bool any_view = all.with_memory || views->chain || views->config || views->tree || views->network ||
                          views->dictionaries || views->tensors;
    all.as_table = (files.count > 1 || is_folder(files.items[0])) && !any_view;
    all.rows = all.as_json ? must_have(json_object_new_array()) : NULL;
    all.table_banks = must_have(calloc(list.count + 1, sizeof(char *)));
    all.table_rigs = must_have(calloc(list.count + 1, sizeof(char *)));
    for (size_t i = 0; i < list.count; i++) {
        fputs(i > 0 && any_view && !all.as_json ? "\n" : "", stdout);
        complete = describe(&all, list.paths[i]) && complete;
    }
    finish_model_table(all.models);
    fputs(all.models.count > 0 && all.table_bank_count > 0 ? "\n" : "", stdout);
    complete = print_bank_table(all.table_banks, all.table_bank_count) && complete;
    fputs(all.table_rig_count > 0 && all.table_rig_count < list.count ? "\n" : "", stdout);
    complete = print_rig_table(all.table_rigs, all.table_rig_count) && complete;
    if (all.as_json) {
        print_json(all.rows);
    }
    json_object_put(all.rows);
    free(all.table_banks);
    free(all.table_rigs);
    file_list_free(&list);
    return complete ? EXIT_OK : EXIT_BAD_INPUT;
}

const command info_command = {
    .name = "info",
    .operands = "FILE...",
    .summary = "Describe models, rigs and voicebanks",
    .example = "tonewright info amp.nam",
    .help = "Describes a model, a rig or a voicebank. Several files, or a folder, give a table, in which\n"
            "banks are grouped by backbone. A model's cost is in multiply-adds per sample.\n",
    .groups = {{"Options", FLAGS, 0}, {"Options that add to a voicebank's summary", BANK_FLAGS, 0}},
    .run = run,
};
