#include "plugin/window/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

struct system_fonts {
    NVGcontext *graphics;
    FcConfig *config;         ///< Our own, so that the host's is left alone.
    FcFontSet *candidates[2]; ///< Regular and bold, the best first.
    FcCharSet *settled;       ///< The characters that have a font, or never will.
};

static FcFontSet *candidates_for(FcConfig *config, const char *name)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (pattern == NULL) {
        return NULL;
    }
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *found = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return found;
}

/// Loads the first that has `character` and that NanoVG can read. Returns its id, or -1.
static int load_first(const system_fonts *self, const FcFontSet *candidates, uint32_t character, FcCharSet *add_to)
{
    for (int i = 0; candidates != NULL && i < candidates->nfont; i++) {
        const FcPattern *font = candidates->fonts[i];
        FcCharSet *characters = NULL;
        FcChar8 *path = NULL;
        int index = 0;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, character) || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) {
            continue;
        }
        FcPatternGetInteger(font, FC_INDEX, 0, &index); // Its upper half picks an instance of a variable font.
        const int id = nvgCreateFontAtIndex(self->graphics, "", (const char *)path, index & 0xFFFF);
        if (id >= 0) {
            FcCharSetMerge(add_to, characters, NULL);
            return id;
        }
    }
    return -1;
}

system_fonts *system_fonts_open(NVGcontext *graphics)
{
    system_fonts *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (system_fonts){.graphics = graphics, .config = FcInitLoadConfigAndFonts(), .settled = FcCharSetCreate()};
    if (self->config == NULL || self->settled == NULL) {
        system_fonts_close(self);
        return NULL;
    }
    self->candidates[0] = candidates_for(self->config, "Inter,sans-serif:medium");
    self->candidates[1] = candidates_for(self->config, "Inter,sans-serif:demibold");
    return self;
}

void system_fonts_close(system_fonts *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        if (self->candidates[i] != NULL) {
            FcFontSetDestroy(self->candidates[i]);
        }
    }
    if (self->settled != NULL) {
        FcCharSetDestroy(self->settled);
    }
    if (self->config != NULL) {
        FcConfigDestroy(self->config);
    }
    free(self);
}

int system_fonts_load_face(system_fonts *self, bool bold)
{
    return load_first(self, self->candidates[bold], '0', bold ? NULL : self->settled);
}

int system_fonts_load_fallback(system_fonts *self, uint32_t character)
{
    if (FcCharSetHasChar(self->settled, character)) {
        return -1;
    }
    FcCharSetAddChar(self->settled, character);
    return load_first(self, self->candidates[0], character, self->settled);
}
