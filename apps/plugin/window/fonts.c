#include "plugin/window/fonts.h"

#include "plugin/window/characters.h"
#include "plugin/window/system_fonts.h"

#include <stdlib.h>

static const float DIGIT_WIDTH = 0.625F; ///< Of Inter's 0, in ems.

struct fonts {
    NVGcontext *graphics;
    system_fonts *system;
    int faces[2]; ///< Regular and bold.
    float size_factor;
};

static bool load_faces(fonts *self)
{
    self->faces[0] = system_fonts_load_face(self->system, false);
    self->faces[1] = system_fonts_load_face(self->system, true);
    if (self->faces[0] < 0 || self->faces[1] < 0) {
        return false;
    }
    nvgAddFallbackFontId(self->graphics, self->faces[1], self->faces[0]);

    // Versions of NanoVG differ in what a size means, too.
    nvgBeginFrame(self->graphics, 1, 1, 1);
    nvgFontFaceId(self->graphics, self->faces[0]);
    nvgFontSize(self->graphics, 100);
    self->size_factor = 100 * DIGIT_WIDTH / nvgTextBounds(self->graphics, 0, 0, "0", NULL, NULL);
    nvgCancelFrame(self->graphics);
    return true;
}

fonts *fonts_open(NVGcontext *graphics)
{
    fonts *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (fonts){.graphics = graphics, .system = system_fonts_open(graphics)};
    if (self->system == NULL || !load_faces(self)) {
        fonts_close(self);
        return NULL;
    }
    return self;
}

void fonts_close(fonts *self)
{
    if (self != NULL) {
        system_fonts_close(self->system);
        free(self);
    }
}

void fonts_use(const fonts *self, bool bold, float size)
{
    nvgFontFaceId(self->graphics, self->faces[bold]);
    nvgFontSize(self->graphics, size * self->size_factor);
}

void fonts_cover(fonts *self, const char *text)
{
    while (*text != '\0') {
        const int id = system_fonts_load_fallback(self->system, next_character(&text));
        if (id >= 0) {
            nvgAddFallbackFontId(self->graphics, self->faces[0], id);
            nvgAddFallbackFontId(self->graphics, self->faces[1], id);
        }
    }
}
