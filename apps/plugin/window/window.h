// The plugins' window: one for LV2, CLAP and VST3. It shows a player, and changes it.
// Windows share nothing, so a process may have any number. Use each from one thread, which must not be the audio
// thread. The build defines TW_HAVE_WINDOW for whatever links it.
#ifndef TW_PLUGIN_WINDOW_WINDOW_H
#define TW_PLUGIN_WINDOW_WINDOW_H

#include "player/player.h"

typedef struct window window;

/// In pixels at a scale of 1. Only the scale changes the size.
enum { WINDOW_WIDTH = 1000, WINDOW_HEIGHT = 600 };

/// What a native window is: an HWND, or else one of X11.
#if defined(_WIN32)
enum { WINDOW_IS_HWND = true };
#else
enum { WINDOW_IS_HWND = false };
#endif

/// How the host hears of a person's changes, to record them as automation. Every `edit` lies between a `begin_edit` and
/// an `end_edit` of the same parameter. The window has already given the value to the player, as PLAYER_FROM_USER.
/// They are called from within window_idle() and window_close(), and on Windows from the host's loop of messages too.
/// Any may be NULL.
typedef struct window_host {
    void (*begin_edit)(void *context, size_t parameter);
    void (*edit)(void *context, size_t parameter, double value);
    void (*end_edit)(void *context, size_t parameter);
    void *context;
} window_host;

typedef struct window_options {
    player *player; ///< It must outlive the window, which takes its meters and leaves its changes to the plugin.
    window_host host;
    uintptr_t parent; ///< The host's native window, which must outlive this one. With 0 it stands alone.
    double scale;     ///< 2 is 200%. 0 is the desktop's.
    bool has_midi;    ///< The plugin passes controllers to the player, so the window offers to learn them.
} window_options;

/// The window is shown at once. Without a display, OpenGL or a font, this returns NULL and sets `*why` to static text.
window *window_open(const window_options *options, const char **why);

/// Ends any gesture, and turns off the tuner and MIDI learning. NULL is allowed.
void window_close(window *self);

/// Handles input, and draws what has changed. Call it 30 to 60 times a second. It does not wait.
/// Returns false once a person has closed a window that stands alone.
bool window_idle(window *self);

void window_set_visible(window *self, bool visible);
uintptr_t window_native(const window *self);

typedef struct window_size {
    unsigned width, height;
} window_size;

/// In pixels. A scale is taken as the nearest from 0.5 to 4, and 0 is the desktop's, or 1 without a display.
window_size window_size_at(double scale);
void window_set_scale(window *self, double scale);

#endif
