#include "plugin/lv2/state.h"

#include "player/sound.h"

#include <math.h>
#include <string.h>
#include <tonewright/convert.h>

static tw_status put_chunk(archive *host, LV2_URID key, tw_buffer *bytes, tw_status status, tw_error *error)
{
    status = status == TW_OK && bytes->failed ? TW_FAIL_MEMORY(error) : status;
    if (status == TW_OK) {
        archive_put(host, key, host->ids->atom_chunk, bytes->data, bytes->size);
    }
    tw_buffer_free(bytes);
    return status;
}

static bool is_built_in(const tw_slot_contents *contents)
{
    return contents != NULL && strcmp(contents->path, TW_BUILT_IN_AMP) == 0;
}

static bool suits_own_keys(const tw_slot_contents *contents)
{
    return contents != NULL && !is_built_in(contents) &&
           (contents->model != NULL || (contents->channel == 1 && contents->cabinet.right == NULL &&
                                        contents->cabinet.sample_rate == floor(contents->cabinet.sample_rate)));
}

static tw_status put_file(archive *host, size_t slot, const tw_slot_contents *contents, tw_error *error)
{
    const uris *ids = host->ids;
    tw_buffer bytes = {0};
    tw_status status = TW_OK;
    if (contents->model != NULL) {
        tw_write_options writing = TW_WRITE_OPTIONS_INIT;
        writing.packed = true;
        status = tw_model_write(contents->model, &writing, append_to_buffer, &bytes, error);
    } else {
        tw_buffer_floats(&bytes, contents->cabinet.left, contents->cabinet.frames);
        archive_put_int(host, ids->cabinet_rate, ids->atom_int, (int32_t)contents->cabinet.sample_rate);
    }
    if (contents->path[0] != '\0') {
        archive_put_path(host, ids->file[slot], contents->path);
    }
    return put_chunk(host, ids->data[slot], &bytes, status, error);
}

static double value_in(const tw_rig_file *sound, size_t index)
{
    return tw_rig_file_get(sound, tw_parameter_at(index));
}

/// Whether the first release would play it from its own keys and ports alone.
static bool suits_first_release(const tw_rig_file *sound, const anchors *held)
{
    bool suits = tw_rig_file_slot(sound, TW_SLOT_MODEL) != NULL &&
                 value_in(sound, TW_PARAMETER_OUTPUT_MODE) != TW_OUTPUT_MATCHED;
    for (size_t slot = 0; slot < PLAYER_SLOT_COUNT; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(sound, (tw_file_slot)slot);
        suits = suits && (contents == NULL || (slot < KEYED_SLOT_COUNT && suits_own_keys(contents)) ||
                          (slot == PLAYER_MODEL && is_built_in(contents)));
    }
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        suits = suits && isnan(held->at[i]) &&
                (i < TW_PARAMETER_DC_BLOCKER || value_in(sound, i) == tw_parameter_at(i)->plugin_range.default_value);
    }
    return suits;
}

static tw_status put_anchors(archive *host, const anchors *held, tw_error *error)
{
    tw_buffer bytes = {0};
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        tw_buffer_double(&bytes, held->at[i]);
    }
    return put_chunk(host, host->ids->anchors, &bytes, TW_OK, error);
}

/// It takes the files that have their own keys out of `sound`.
static tw_status put_sound(archive *host, tw_rig_file *sound, const anchors *held, tw_error *error)
{
    const uris *ids = host->ids;
    archive_put_int(host, ids->state_version, ids->atom_int,
                    suits_first_release(sound, held) ? FIRST_STATE_VERSION : RIG_STATE_VERSION);
    for (size_t slot = 0; slot < KEYED_SLOT_COUNT; slot++) {
        // Carla keeps the keys of earlier saves, so leaving out a file's would not remove it.
        const tw_slot_contents *contents = tw_rig_file_slot(sound, (tw_file_slot)slot);
        archive_put_int(host, ids->has[slot], ids->atom_bool, suits_own_keys(contents));
        if (suits_own_keys(contents)) {
            TW_TRY(put_file(host, slot, contents, error));
            TW_TRY(tw_rig_file_set_path(sound, (tw_file_slot)slot, NULL, 1, error));
        }
    }
    const float quality = (float)value_in(sound, TW_PARAMETER_QUALITY);
    archive_put(host, ids->quality, ids->atom_float, &quality, sizeof quality);
    archive_put_int(host, ids->oversampling, ids->atom_int, (int32_t)value_in(sound, TW_PARAMETER_OVERSAMPLING));
    archive_put_int(host, ids->pedal_on, ids->atom_bool, (int32_t)value_in(sound, TW_PARAMETER_PEDAL_ON));
    TW_TRY(put_anchors(host, held, error));

    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.embed = true;
    tw_buffer text = {0};
    const tw_status status = tw_rig_file_write(sound, &options, append_to_buffer, &text, error);
    return put_chunk(host, ids->rig, &text, status, error);
}

static bool put_refused(void *host, const void *copy, size_t size)
{
    archive_put_copy(host, (tw_bytes){copy, size});
    return true;
}

static bool put_all(state_owner owner, archive *host, reporter to)
{
    tw_error error;
    tw_buffer refused = {0};
    if (player_copy_refused_state(owner.player, &refused)) {
        const tw_status status = tw_buffer_deliver(&refused, put_refused, host, &error);
        tw_buffer_free(&refused);
        return log_unless_ok(to, status, &error);
    }
    tw_rig_file *sound = player_copy_sound(owner.player, to.subject);
    if (sound == NULL) {
        return false;
    }
    const anchors held = ports_get_anchors(owner.ports, sound);
    const tw_status status = put_sound(host, sound, &held, &error);
    tw_rig_file_free(sound);
    return log_unless_ok(to, status, &error);
}

LV2_State_Status state_save(state_owner owner, archive *host)
{
    const reporter to = {owner.logger, "cannot save"};
    player_work(owner.player); // Otherwise a port that has just moved would seem to be overruled by the sound.
    if (!put_all(owner, host, to)) {
        return LV2_STATE_ERR_UNKNOWN;
    }
    if (host->status != LV2_STATE_SUCCESS) {
        log_error(to, "the host refused a part of the state");
    }
    return host->status;
}
