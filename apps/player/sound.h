// The player's whole sound as a tw_rig_file, for a front end that has its own way to make or to store one.
// No function here is for the audio thread. Each that can fail reports why, as the player's other functions do.
#ifndef TW_PLAYER_SOUND_H
#define TW_PLAYER_SOUND_H

#include "base/buffer.h"
#include "player/player.h"

/// The sound that a player starts with, for the caller to free, or NULL. A failure is reported under `subject`.
tw_rig_file *player_default_sound(player *self, const char *subject);

/// A copy of what plays, with every parameter as it is now, for the caller to free, or NULL.
tw_rig_file *player_copy_sound(player *self, const char *subject);

/// Reads a state, without playing it. The caller frees the result, if it is not NULL.
tw_rig_file *player_read_state(player *self, const void *bytes, size_t size, const char *subject);

typedef enum file_outcome { FILE_FAILED, FILE_FILLED_SLOT, FILE_REPLACED_SOUND } file_outcome;

/// Does to `*sound` what player_request_file() has done to the player's.
file_outcome player_read_file(player *self, tw_rig_file **sound, player_slot slot, const char *path);

/// Each plays `sound` in one crossfade, and frees it even if that fails. Its files must have been read. The first is a
/// person's choice, and leaves the bypass as it is. The second is like player_load_state().
bool player_choose_sound(player *self, tw_rig_file *sound, const char *subject);
bool player_restore_sound(player *self, tw_rig_file *sound, const char *subject);

/// Like player_save_rig(), but an earlier file moves to a name that is free, which is left in `backup`.
bool player_save_rig_with_backup(player *self, const char *path, char backup[TW_PATH_SIZE]);

/// A tw_write_fn whose context is a tw_buffer. That notes a failure itself.
bool append_to_buffer(void *buffer, const void *data, size_t size);

/// Keeps a state that was refused, as player_load_state() does.
void player_keep_refused_state(player *self, const void *bytes, size_t size);

/// Adds the refused state to `copy`, or returns false if none is kept.
bool player_copy_refused_state(player *self, tw_buffer *copy);

#endif
