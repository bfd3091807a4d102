#include "cli/live/setlist.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "common/content.h"
#include "player/sound.h"

#include <stdlib.h>
#include <string.h>

static bool is_pan(const tw_parameter *parameter)
{
    return parameter != NULL && (parameter->index == TW_PARAMETER_A_PAN || parameter->index == TW_PARAMETER_B_PAN);
}

/// Its files need not have been read.
static bool may_be_stereo(const tw_rig_file *sound)
{
    bool stereo = tw_rig_file_wanted_outputs(sound, 1) > 1;
    for (size_t controller = 0; controller < TW_MIDI_CONTROLLERS; controller++) {
        stereo = stereo || is_pan(tw_rig_file_get_midi(sound, controller).parameter);
    }
    const tw_file_slot cabinets[] = {TW_SLOT_CABINET, TW_SLOT_B_CABINET};
    for (size_t i = 0; i < 2; i++) {
        const tw_slot_contents *contents = tw_rig_file_slot(sound, cabinets[i]);
        stereo =
            stereo || (contents != NULL && contents->cabinet.left == NULL && contents->channel == TW_BOTH_CHANNELS);
    }
    return stereo;
}

/// It opens none of the files that they name.
static bool has_stereo_rig(const file_list *files)
{
    bool stereo = false;
    for (size_t i = 0; i < files->count && !stereo; i++) {
        tw_rig_file *sound = NULL;
        stereo = tw_path_info(files->paths[i]).is_regular && is_rig_file(files->paths[i]) &&
                 tw_rig_file_load_file(files->paths[i], NULL, &sound, NULL) == TW_OK && may_be_stereo(sound);
        tw_rig_file_free(sound);
    }
    return stereo;
}

bool setlist_choose(setlist *list, player *target, size_t index)
{
    const char *path = list->files->paths[index];
    tw_rig_file *sound = rig_setup_load(list->wanted, path);
    if (sound == NULL || !player_choose_sound(target, sound, path)) {
        return false;
    }
    list->current = index;
    return true;
}

bool setlist_step(setlist *list, player *target, bool forwards)
{
    const size_t count = list->files->count;
    bool changed = false;
    for (size_t distance = 1; !changed && distance < count; distance++) {
        changed = setlist_choose(list, target, (list->current + (forwards ? distance : count - distance)) % count);
    }
    return changed;
}

bool setlist_begin(setlist *list, player *target)
{
    if (!setlist_choose(list, target, 0) && !setlist_step(list, target, true)) {
        return false;
    }
    // The flags can make every sound stereo.
    tw_rig_file *sound = must_have(player_copy_sound(target, list->files->paths[list->current]));
    list->is_stereo = may_be_stereo(sound) || (list->files->count > 1 && has_stereo_rig(list->files));
    tw_rig_file_free(sound);
    return true;
}

/// "amp.nam" gives "amp.rig", or else "amp 2.rig" and so on. The caller frees it.
static char *unused_rig_name(const char *model)
{
    const char *dot = strrchr(last_part_of(model), '.');
    const int stem = (int)(dot != NULL ? (size_t)(dot - model) : strlen(model));
    const size_t size = strlen(model) + sizeof " 4294967295.rig";
    char *name = must_have(malloc(size));
    unsigned number = 1;
    do {
        snprintf(name, size, number == 1 ? "%.*s.rig" : "%.*s %u.rig", stem, model, number);
        number++;
    } while (tw_link_info(name).exists);
    return name;
}

bool setlist_save(setlist *list, player *source)
{
    char **entry = &list->files->paths[list->current];
    char *path = is_rig_file(*entry) ? must_have(strdup(*entry)) : unused_rig_name(*entry);
    char backup[TW_PATH_SIZE] = "";
    if (!player_save_rig_with_backup(source, path, backup)) {
        free(path);
        return false;
    }
    free(*entry);
    *entry = path;
    fputs("Saved ", stdout);
    print_visibly(stdout, path);
    fputs(backup[0] != '\0' ? ", and kept the earlier one as " : "", stdout);
    print_visibly(stdout, last_part_of(backup));
    putchar('\n');
    fflush(stdout);
    return true;
}
