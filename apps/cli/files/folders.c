#include "cli/files/folders.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "cli/files/own_work.h"
#include "cli/files/paths.h"
#include "os/path.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <tonewright/rig_file.h>

static void append(file_list *list, const char *path)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->paths = must_have(realloc(list->paths, list->capacity * sizeof(char *)));
    }
    list->paths[list->count++] = must_have(strdup(path));
}

static void append_if_visible(void *names, const char *name)
{
    if (name[0] != '.') { // That leaves out the "._name.nam" that macOS puts beside a copied file, too.
        append(names, name);
    }
}

static bool is_wanted(const file_list *list, const char *path)
{
    if (list->of_recordings) {
        return has_audio_extension(path);
    }
    return format_for_name(path) >= 0 || (list->with_banks && has_bank_extension(path)) ||
           ((list->with_rigs || list->to_play) && has_extension(path, ".rig"));
}

/// As people count: "2 crunch" comes before "10 lead".
static int by_name(const void *first, const void *second)
{
    const char *a = *(char *const *)first;
    const char *b = *(char *const *)second;
    while (*a != '\0' && *b != '\0') {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            char *after_a = NULL;
            char *after_b = NULL;
            const unsigned long long number_a = strtoull(a, &after_a, 10);
            const unsigned long long number_b = strtoull(b, &after_b, 10);
            if (number_a != number_b) {
                return number_a < number_b ? -1 : 1;
            }
            a = after_a;
            b = after_b;
        } else if (*a == *b) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return *a != *b ? (unsigned char)*a - (unsigned char)*b : strcmp(*(char *const *)first, *(char *const *)second);
}

static const char OLD_MODEL[] =
    "a model from before file version 0.5 (config.json and weights.npy), which today's "
    "players cannot read; ask its author for a .nam, or export it again with a current trainer";

static bool holds(const char *folder, const char *name)
{
    char *path = join_path(folder, name, "");
    const bool found = path_exists(path);
    free(path);
    return found;
}

static bool holds_old_model(const char *folder)
{
    return holds(folder, "weights.npy") && holds(folder, "config.json");
}

/// A folder that holds more to search, such as the .nam that the old model became, counts as any other.
static bool is_old_model_folder(const char *folder)
{
    file_list names = {0};
    bool alone = is_folder(folder) && holds_old_model(folder) && tw_list_folder(folder, append_if_visible, &names);
    for (size_t i = 0; alone && i < names.count; i++) {
        char *path = join_path(folder, names.paths[i], "");
        alone = !(format_for_name(path) >= 0 || has_bank_extension(path) || is_folder(path));
        free(path);
    }
    file_list_free(&names);
    return alone;
}

static bool is_part_of_old_model(const char *path)
{
    const char *name = last_part_of(path);
    if (strcmp(name, "config.json") != 0 && strcmp(name, "weights.npy") != 0) {
        return false;
    }
    char *folder = must_have(strndup(path, (size_t)(name - path)));
    const bool found = holds_old_model(folder);
    free(folder);
    return found;
}

bool refuse_old_model(const char *path)
{
    const bool is_part = is_part_of_old_model(path);
    if (!is_part && !is_old_model_folder(path)) {
        return false;
    }
    say_error(path, "this is %s%s", is_part ? "part of " : "", OLD_MODEL);
    return true;
}

bool is_folder_to_search(const char *path)
{
    return is_folder(path) && !is_old_model_folder(path);
}

/// A broken link is listed, so that it is reported. A pipe or a device could make the command wait for ever.
static bool is_regular_or_missing(const char *path)
{
    const tw_file_info info = tw_path_info(path);
    return info.is_regular || !info.exists;
}

static bool add_folder(file_list *list, const char *folder, const char *skipped)
{
    file_list names = {0};
    if (!tw_list_folder(folder, append_if_visible, &names)) {
        say_error(folder, "cannot read the folder: %s", strerror(errno));
        return false;
    }
    if (names.count > 0) {
        qsort(names.paths, names.count, sizeof *names.paths, by_name);
    }
    bool complete = true;
    for (size_t i = 0; i < names.count; i++) {
        char *path = join_path(folder, names.paths[i], "");
        const bool is_subfolder = tw_link_info(path).is_folder;
        if (is_subfolder && !list->of_recordings && is_old_model_folder(path)) {
            say_warning(path, "passed over %s", OLD_MODEL);
        } else if (is_subfolder) {
            complete =
                ((skipped != NULL && is_same_file(path, skipped)) || add_folder(list, path, skipped)) && complete;
        } else if (list->of_recordings && is_wanted(list, path) && is_render(path)) {
            list->renders++;
        } else if (is_wanted(list, path) && is_regular_or_missing(path)) {
            append(list, path);
        } else if (has_extension(path, ".zip")) {
            list->has_archives = true;
        }
        free(path);
    }
    file_list_free(&names);
    return complete;
}

static void drop_file(file_list *list, size_t first, const tw_file_info *files, tw_file_info dropped)
{
    for (size_t i = first; dropped.exists && i < list->count; i++) {
        if (files[i].device == dropped.device && files[i].inode == dropped.inode &&
            format_for_name(list->paths[i]) >= 0) {
            list->paths[i][0] = '\0';
        }
    }
}

/// Looks at the paths from `first` on. A rig that does not load is reported when it is played.
static void drop_parts_of_rigs(file_list *list, size_t first)
{
    tw_file_info *files = must_have(calloc(list->count + 1, sizeof *files));
    for (size_t i = first; i < list->count; i++) {
        files[i] = tw_path_info(list->paths[i]);
    }
    for (size_t i = first; i < list->count; i++) {
        tw_rig_file *rig = NULL;
        if (has_extension(list->paths[i], ".rig")) {
            must_have_had_memory(tw_rig_file_load_file(list->paths[i], NULL, &rig, NULL) != TW_ERR_NO_MEMORY);
        }
        for (tw_file_slot slot = 0; rig != NULL && tw_file_slot_id(slot) != NULL; slot++) {
            const tw_slot_contents *part = tw_rig_file_slot(rig, slot);
            drop_file(list, first, files, part != NULL ? tw_path_info(part->path) : (tw_file_info){0});
        }
        tw_rig_file_free(rig);
    }
    free(files);
    size_t kept = first;
    for (size_t i = first; i < list->count; i++) {
        if (list->paths[i][0] != '\0') {
            list->paths[kept++] = list->paths[i];
        } else {
            free(list->paths[i]);
        }
    }
    list->count = kept;
}

bool file_list_add(file_list *list, const char *path, const char *skipped)
{
    if (list->of_recordings ? !is_folder(path) : !is_folder_to_search(path)) {
        append(list, path);
        return true;
    }
    const size_t before = list->count;
    list->has_archives = false;
    list->renders = 0;
    const bool complete = add_folder(list, path, skipped);
    if (list->to_play) {
        drop_parts_of_rigs(list, before);
    }
    if (list->renders > 0) {
        (list->count > before ? say_warning : say_error)(
            path, "passed over %zu file%s that Tonewright rendered; to play a render again, name the file",
            list->renders, list->renders == 1 ? "" : "s");
    } else if (complete && list->count == before) {
        say_error(path, "there is no %s file%s in this folder%s", list->of_recordings ? "audio" : ".nam or .namb",
                  list->with_banks ? ", nor a voicebank," : "",
                  list->has_archives ? "; unpack its ZIP archives first" : "");
    }
    return complete && list->count > before;
}

void file_list_free(file_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->paths[i]);
    }
    free(list->paths);
    *list = (file_list){0};
}
