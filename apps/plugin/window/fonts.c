#include "plugin/window/fonts.h"

#include "plugin/window/characters.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

static const float DIGIT_WIDTH = 0.625F; ///< Of Inter's 0, in ems.

struct fonts {
    NVGcontext *graphics;
    FcConfig *config;      ///< Our own, so that the host's is left alone.
    FcFontSet *candidates; ///< The best first.
    FcCharSet *settled;    ///< The characters that have a font, or never will.
    int faces[2];          ///< Regular and bold.
    float size_factor;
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
static int load_first(fonts *self, const FcFontSet *candidates, uint32_t character, FcCharSet *add_to)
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

static bool load_faces(fonts *self)
{
    self->candidates = candidates_for(self->config, "Inter,sans-serif:medium");
    FcFontSet *bold = candidates_for(self->config, "Inter,sans-serif:demibold");
    self->faces[0] = load_first(self, self->candidates, '0', self->settled);
    self->faces[1] = load_first(self, bold, '0', NULL);
    if (bold != NULL) {
        FcFontSetDestroy(bold);
    }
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
    *self = (fonts){.graphics = graphics, .config = FcInitLoadConfigAndFonts(), .settled = FcCharSetCreate()};
    if (self->config == NULL || self->settled == NULL || !load_faces(self)) {
        fonts_close(self);
        return NULL;
    }
    return self;
}

void fonts_close(fonts *self)
{
    if (self == NULL) {
        return;
    }
    if (self->candidates != NULL) {
        FcFontSetDestroy(self->candidates);
    }
    if (self->settled != NULL) {
        FcCharSetDestroy(self->settled);
    }
    if (self->config != NULL) {
        FcConfigDestroy(self->config);
    }
    free(self);
}

void fonts_use(const fonts *self, bool bold, float size)
{
    nvgFontFaceId(self->graphics, self->faces[bold]);
    nvgFontSize(self->graphics, size * self->size_factor);
}

void fonts_cover(fonts *self, const char *text)
{
    while (*text != '\0') {
        const uint32_t character = next_character(&text);
        if (!FcCharSetHasChar(self->settled, character)) {
            FcCharSetAddChar(self->settled, character);
            const int id = load_first(self, self->candidates, character, self->settled);
            nvgAddFallbackFontId(self->graphics, self->faces[0], id); // It passes over -1.
            nvgAddFallbackFontId(self->graphics, self->faces[1], id);
        }
    }
}
