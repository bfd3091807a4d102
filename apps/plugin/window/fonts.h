// The regular and the bold type of one NanoVG context, which look alike in size whichever fonts the system has.
#ifndef TW_PLUGIN_WINDOW_FONTS_H
#define TW_PLUGIN_WINDOW_FONTS_H

#include <nanovg.h>
#include <stdbool.h>

typedef struct fonts fonts;

/// Returns NULL if the system has no font that can be used.
fonts *fonts_open(NVGcontext *graphics);
void fonts_close(fonts *self);

/// Sets NanoVG's font. Whatever the font, its digits are as wide as Inter's at `size` pixels, so that labels fit.
void fonts_use(const fonts *self, bool bold, float size);

/// Loads any font that `text` needs. It must come before the text is measured or drawn.
void fonts_cover(fonts *self, const char *text);

#endif
