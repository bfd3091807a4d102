// The text that the window puts together from a panel. All of it is valid UTF-8 without control characters.
#ifndef TW_PLUGIN_WINDOW_CAPTIONS_H
#define TW_PLUGIN_WINDOW_CAPTIONS_H

#include "plugin/window/panel.h"
#include "plugin/window/widget.h"

typedef struct caption {
    char text[1040];
} caption;

typedef struct gear_captions {
    caption name, gear;
    caption details; ///< Its size and its rate.
    bool plays;      ///< There is something in the slot, if only the built-in amp.
} gear_captions;

/// Any bytes as text. What does not fit is left off the start.
caption caption_of(const char *bytes);

/// The last name in a path, without a model's, a cabinet's or a rig's extension.
caption caption_of_file(const char *path, file_kind kind);

gear_captions captions_of_gear(const panel *from, int slot);

/// The table's description, but for a few that it leaves out. It may be "".
const char *description_of(const tw_parameter *parameter);

/// An error gives way to the instructions for learning a controller.
bool shows_error(const panel *from);

/// What stands between the meters: the error, or else the status. `under_pointer` may be NULL.
caption message_caption(const panel *from, const widget *under_pointer);

#endif
