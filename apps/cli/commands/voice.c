#include "base/arena.h"
#include "cli/arguments.h"
#include "cli/bank/info.h"
#include "cli/bank/open.h"
#include "cli/commands/command.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "cli/files/output.h"
#include "cli/files/paths.h"
#include "os/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
    const char *action, *bank;
    const char *source; ///< Of the voice to put in.
    const char *out;
    const char **parts;  ///< Each --parts, up to NULL.
    const char **styles; ///< Each --style, up to NULL.
    double amount;
    bool as_json, with_values, force;
} request;

/// A voice, and whichever of a bank or a JSON file holds it.
typedef struct held_voice {
    tw_bank *bank;
    tw_voice *loaded;
    const tw_voice *voice; ///< NULL if the file could not be read.
} held_voice;

static held_voice hold_voice(const char *name)
{
    held_voice held = {0};
    if (is_bank_file(name)) {
        held.bank = open_bank(name, false, NULL, NULL);
        held.voice = held.bank != NULL ? tw_bank_voice(held.bank) : NULL;
    } else {
        held.loaded = open_voice(name);
        held.voice = held.loaded;
    }
    return held;
}

static void release_voice(held_voice held)
{
    tw_bank_close(held.bank);
    tw_voice_free(held.loaded);
}

static int show(const request *asked)
{
    const held_voice held = hold_voice(asked->bank);
    const bool found = held.voice != NULL && tw_voice_array_at(held.voice, 0) != NULL;
    if (found && asked->as_json) {
        json_object *root = must_have(json_object_new_object());
        if (held.bank != NULL) { // So that `apply` can check the numbers against the bank that they go into.
            char digest[TW_DIGEST_TEXT_SIZE];
            tw_bank_digest(held.bank, TW_DIGEST_BACKBONE, digest);
            put_text(root, "backbone_sha256", digest);
        }
        add_voice_json(root, held.voice, held.bank);
        print_json(root);
        json_object_put(root);
    } else if (found) {
        print_voice(held.voice, held.bank != NULL, asked->with_values);
    } else if (held.voice != NULL) {
        say_error(asked->bank, "this bank has no per-voice arrays");
    }
    release_voice(held);
    return found ? EXIT_OK : EXIT_BAD_INPUT;
}

static bool print_bytes(void *context, const void *data, size_t size)
{
    return fwrite(data, 1, size, context) == size;
}

static int export_voice(const request *asked)
{
    if (asked->out != NULL && !output_name_suits("voice", asked->out, KIND_VOICE, ".json")) {
        return EXIT_BAD_USAGE;
    }
    // Editors name their JSON .nofs too, so the name is no guard.
    if (asked->out != NULL && tw_path_info(asked->out).exists && is_bank_file(asked->out)) {
        say_error(asked->out, "this is a voicebank, and will not be replaced by JSON; choose another name");
        return EXIT_BAD_INPUT;
    }
    tw_bank *bank = asked->out == NULL || output_differs_from(asked->out, asked->bank)
                        ? open_bank(asked->bank, false, NULL, NULL)
                        : NULL;
    if (bank == NULL) {
        return EXIT_BAD_INPUT;
    }
    lazy_output to = {.to = {.name = asked->out, .force = asked->force}};
    tw_error error;
    const tw_status status = asked->out != NULL ? tw_bank_write_voice(bank, lazy_output_write, &to, &error)
                                                : tw_bank_write_voice(bank, print_bytes, stdout, &error);
    tw_bank_close(bank);
    return lazy_output_finish(&to, asked->bank, status, &error) == TW_OK ? EXIT_OK : EXIT_BAD_INPUT;
}

static const struct {
    const char *name;
    unsigned bits;
} PARTS[] = {{"pitch", TW_VOICE_PITCH},
             {"timing", TW_VOICE_TIMING},
             {"base", TW_VOICE_BASE},
             {"default", TW_VOICE_DEFAULT},
             {"styles", TW_VOICE_STYLES},
             {"all", TW_VOICE_ALL},
             {NULL, 0}};

static const char *part_name(size_t index)
{
    return PARTS[index].name;
}

/// Returns 0 after printing what is wrong.
static unsigned parse_parts(const char *list)
{
    unsigned parts = 0;
    for (const char *rest = list;; rest++) {
        const size_t length = strcspn(rest, ",");
        unsigned bits = 0;
        for (size_t i = 0; PARTS[i].name != NULL; i++) {
            bits |= strlen(PARTS[i].name) == length && strncmp(rest, PARTS[i].name, length) == 0 ? PARTS[i].bits : 0;
        }
        if (bits == 0) {
            say_usage("voice",
                      "--parts takes pitch, timing, base, default, styles or all, joined by commas; not \"%s\"", list);
            return 0;
        }
        parts |= bits;
        rest += length;
        if (*rest == '\0') {
            return parts;
        }
    }
}

/// Styles that are paired are all that is edited, unless parts are named too. Returns false after printing why.
static bool choose_parts(const request *asked, unsigned *parts)
{
    *parts = strcmp(asked->action, "apply") == 0 ? TW_VOICE_ALL : TW_VOICE_IDENTITY;
    if (asked->parts[0] != NULL || asked->styles[0] != NULL) {
        *parts = 0;
    }
    for (const char **list = asked->parts; *list != NULL; list++) {
        const unsigned more = parse_parts(*list);
        if (more == 0) {
            return false;
        }
        *parts |= more;
    }
    return true;
}

static int edit_with_pairs(const request *asked, const tw_style_pair *pairs, size_t count)
{
    tw_edit_options options = TW_EDIT_OPTIONS_INIT;
    options.style_pairs = pairs;
    options.style_pair_count = count;
    options.amount = isnan(asked->amount) ? (strcmp(asked->action, "blend") == 0 ? 0.5 : 1) : asked->amount;
    const char *source = asked->source;
    const char *edited = asked->bank;
    options.on_warning = say_warning_of;
    options.context = &edited;
    if (!choose_parts(asked, &options.parts) || !output_name_suits("voice", asked->out, KIND_BANK, ".nofs")) {
        return EXIT_BAD_USAGE;
    }
    if (has_extension(asked->out, ".svpk")) {
        say_usage("voice", "an edit writes a .nofs and not a package, so OUT cannot end in .svpk");
        return EXIT_BAD_USAGE;
    }
    if (!output_differs_from(asked->out, asked->bank) || !output_differs_from(asked->out, source)) {
        return EXIT_BAD_INPUT;
    }
    tw_bank *bank = open_bank(asked->bank, false, NULL, NULL);
    const held_voice held = hold_voice(source);
    tw_status status = TW_ERR_IO;
    if (bank != NULL && held.voice != NULL) {
        lazy_output to = {.to = {.name = asked->out, .force = asked->force}};
        tw_error error;
        status = tw_bank_write_edited(bank, held.voice, &options, lazy_output_write, &to, &error);
        status = lazy_output_finish(&to, edited, status, &error);
    }
    release_voice(held);
    tw_bank_close(bank);
    if (status == TW_ERR_ARGUMENT) {
        return EXIT_BAD_USAGE;
    }
    return status == TW_OK ? EXIT_OK : EXIT_BAD_INPUT;
}

static int edit(const request *asked)
{
    size_t count = 0;
    for (; asked->styles[count] != NULL; count++) {
        const char *sign = strchr(asked->styles[count], '=');
        if (sign == NULL || sign == asked->styles[count] || sign[1] == '\0') {
            say_usage("voice", "--style takes THEIRS=OURS, the names of two styles; not \"%s\"", asked->styles[count]);
            return EXIT_BAD_USAGE;
        }
    }
    tw_arena arena = {0};
    tw_style_pair *pairs = must_have(tw_arena_take(&arena, count, sizeof *pairs));
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(asked->styles[i], "=");
        char *theirs = must_have(tw_arena_take(&arena, length + 1, 1));
        pairs[i] = (tw_style_pair){memcpy(theirs, asked->styles[i], length), asked->styles[i] + length + 1};
    }
    const int status = edit_with_pairs(asked, pairs, count);
    tw_arena_free(arena);
    return status;
}

static int dispatch(request *asked, operands files)
{
    const bool edit_flags =
        asked->source != NULL || asked->parts[0] != NULL || asked->styles[0] != NULL || !isnan(asked->amount);
    const bool show_flags = asked->as_json || asked->with_values;
    const char *action = asked->action;
    const bool copies = strcmp(action, "copy") == 0;
    const char *usage = "the action is show, export, apply, copy or blend";
    if (strcmp(action, "show") == 0) {
        if (files.count == 2 && !edit_flags && asked->out == NULL && !asked->force) {
            return show(asked);
        }
        usage = "show takes FILE, and no option but --values and --json";
    } else if (strcmp(action, "export") == 0) {
        if (files.count == 2 && !edit_flags && !show_flags) {
            return export_voice(asked);
        }
        usage = "export takes one BANK, and no option but -o OUT.json and --force";
    } else if (copies || strcmp(action, "apply") == 0 || strcmp(action, "blend") == 0) {
        // A second file stands in for --from, except that a copy must name its direction.
        if (files.count == 3 && asked->source == NULL && !copies) {
            asked->source = files.items[--files.count];
        }
        if (files.count == 2 && asked->source != NULL && asked->out != NULL && !show_flags) {
            return edit(asked);
        }
        usage = copies ? "copy takes --from OTHER BANK -o OUT.nofs" : "apply and blend take BANK OTHER -o OUT.nofs";
    }
    say_usage("voice", "%s", usage);
    return EXIT_BAD_USAGE;
}

static const flag FLAGS[] = {
    {"output", "FILE", "the file to write", INTO(request, out), .letter = 'o', .is_file = true},
    {"from", "OTHER", "the bank or JSON to take the arrays from", INTO(request, source), .is_file = true},
    FORCE_FLAG(request, force),
    {"parts", "LIST", "which to edit, joined by commas", INTO(request, parts), .choice_at = part_name},
    {"style", "THEIRS=OURS",
     "edit our style from theirs of another name, and without --parts nothing else; may be repeated",
     INTO(request, styles)},
    {"amount", "X", "how far to move from BANK's own towards the other's", INTO(request, amount)},
    {"values", NULL, "with show, print every float", INTO(request, with_values)},
    {"json", NULL, "with show, print JSON", INTO(request, as_json)},
    {0},
};

static const help_row ACTIONS[] = {
    {"show FILE", "list the arrays of a bank, or of an editor's JSON"},
    {"export BANK [-o OUT.json]", "write them as an editor's JSON"},
    {"apply BANK VOICE.json -o OUT", "put in all the arrays of that JSON, or of what show --json prints"},
    {"copy --from OTHER BANK -o OUT", "put in another bank's pitch, base and default"},
    {"blend BANK OTHER -o OUT", "move those three halfway to another bank's"},
    {0},
};

static int run(int argc, char **argv)
{
    request asked = {.amount = (double)NAN, .parts = must_have(calloc((size_t)argc + 1, sizeof(char *)))};
    asked.styles = must_have(calloc((size_t)argc + 1, sizeof(char *)));
    operands files;
    int status = EXIT_BAD_USAGE;
    if (parse_arguments(&voice_command, argc, argv, &asked, &files)) {
        asked.action = files.count > 0 ? files.items[0] : "";
        asked.bank = files.count > 1 ? files.items[1] : "";
        status = dispatch(&asked, files);
    }
    free(asked.parts);
    free(asked.styles);
    return status;
}

const command voice_command = {
    .name = "voice",
    .operands = "ACTION FILE...",
    .summary = "Show, export and edit the arrays that make a voicebank one singer",
    .example = "tonewright voice copy --from alto.nofs tenor.nofs -o new.nofs",
    .help = "An edit writes a new .nofs in which only the voice's floats differ. Styles match by name.\n",
    .list_heading = "Actions",
    .list = ACTIONS,
    .has_actions = true,
    .groups = {{"Options", FLAGS, 0}},
    .run = run,
};
