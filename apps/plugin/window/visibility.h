// Whether a window can be seen. A host may hide the window around ours without a word, and pugl does not notice.
#ifndef TW_PLUGIN_WINDOW_VISIBILITY_H
#define TW_PLUGIN_WINDOW_VISIBILITY_H

#include <pugl/pugl.h>

/// One that is merely covered by another counts as on the screen.
bool is_on_screen(PuglView *view);

#endif
