// Which of the system's font files to use: Inter if it is installed, and others for the characters that it lacks.
#ifndef TW_PLUGIN_WINDOW_SYSTEM_FONTS_H
#define TW_PLUGIN_WINDOW_SYSTEM_FONTS_H

#include <nanovg.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct system_fonts system_fonts;

/// Returns NULL if memory runs out. `graphics` must outlive it, and owns the fonts that are loaded.
system_fonts *system_fonts_open(NVGcontext *graphics);

/// NULL is allowed.
void system_fonts_close(system_fonts *self);

// Each of these returns NanoVG's id for the font, or -1.

int system_fonts_load_face(system_fonts *self, bool bold);

/// Gives -1 too if a font that is already loaded has the character.
int system_fonts_load_fallback(system_fonts *self, uint32_t character);

#endif
