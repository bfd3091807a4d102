#include "plugin/window/system_fonts.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <windows.h>

/// GDI tells only which characters of the first 65,536 a font has.
enum { CHARACTERS = 0x10000 };

struct system_fonts {
    NVGcontext *graphics;
    HDC context;
    bool settled[CHARACTERS]; ///< The characters that have a font, or never will.
    bool has_emoji;
};

static bool has_character(const system_fonts *self, wchar_t character)
{
    WORD glyph = 0;
    return GetGlyphIndicesW(self->context, &character, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS) == 1 && glyph != 0xFFFF;
}

static void settle_characters(system_fonts *self)
{
    GLYPHSET *set = malloc(GetFontUnicodeRanges(self->context, NULL));
    if (set != NULL && GetFontUnicodeRanges(self->context, set) > 0) {
        for (const WCRANGE *range = set->ranges; range != set->ranges + set->cRanges; range++) {
            memset(self->settled + range->wcLow, true, tw_min(range->cGlyphs, (size_t)CHARACTERS - range->wcLow));
        }
    }
    free(set);
}

/// Of a collection it takes the first font, since they share their characters.
static int load_selected(const system_fonts *self)
{
    enum { COLLECTION = 0x66637474 }; // "ttcf"
    const DWORD part = GetFontData(self->context, COLLECTION, 0, NULL, 0) != GDI_ERROR ? COLLECTION : 0;
    const DWORD size = GetFontData(self->context, part, 0, NULL, 0);
    unsigned char *bytes = size <= INT_MAX ? malloc(size) : NULL;
    if (bytes == NULL || GetFontData(self->context, part, 0, bytes, size) != size) {
        free(bytes);
        return -1;
    }
    return nvgCreateFontMem(self->graphics, "", bytes, (int)size, true);
}

/// Returns its id if the font is installed and has `character`, or else -1.
static int try_font(system_fonts *self, const wchar_t *family, int weight, wchar_t character)
{
    HFONT font = CreateFontW(-16, 0, 0, 0, weight, 0, 0, 0, DEFAULT_CHARSET, OUT_OUTLINE_PRECIS, 0, 0, 0, family);
    HGDIOBJ before = SelectObject(self->context, font);
    wchar_t chosen[LF_FACESIZE] = L""; // GDI puts another in the place of one that is missing.
    GetTextFaceW(self->context, LF_FACESIZE, chosen);
    const int id = lstrcmpiW(chosen, family) == 0 && has_character(self, character) ? load_selected(self) : -1;
    if (id >= 0 && weight == FW_NORMAL) {
        settle_characters(self);
    }
    SelectObject(self->context, before);
    DeleteObject(font);
    return id;
}

typedef struct search {
    system_fonts *fonts;
    int weight;
    wchar_t character;
    int id;
} search;

static int CALLBACK try_installed(const LOGFONTW *font, const TEXTMETRICW *metrics, DWORD type, LPARAM context)
{
    (void)metrics;
    search *own = (search *)context;                                    // NOLINT(performance-no-int-to-ptr)
    if ((type & RASTER_FONTTYPE) == 0 && font->lfFaceName[0] != L'@') { // With @ it is for vertical text.
        own->id = try_font(own->fonts, font->lfFaceName, own->weight, own->character);
    }
    return own->id < 0;
}

/// Tries the fonts that Windows comes with, and then all others.
static int load_first(system_fonts *self, int weight, wchar_t character)
{
    static const wchar_t *const usual[] = {L"Segoe UI",        L"Tahoma",        L"Segoe UI Symbol", L"Yu Gothic UI",
                                           L"Microsoft YaHei", L"Malgun Gothic", L"Nirmala UI",      L"Leelawadee UI"};
    search own = {self, weight, character, -1};
    for (size_t i = 0; i < TW_COUNT_OF(usual) && own.id < 0; i++) {
        own.id = try_font(self, usual[i], weight, character);
    }
    if (own.id < 0) {
        EnumFontFamiliesExW(self->context, &(LOGFONTW){.lfCharSet = DEFAULT_CHARSET}, try_installed, (LPARAM)&own, 0);
    }
    return own.id;
}

system_fonts *system_fonts_open(NVGcontext *graphics)
{
    system_fonts *self = calloc(1, sizeof *self);
    if (self != NULL) {
        self->graphics = graphics;
        self->context = CreateCompatibleDC(NULL);
    }
    return self;
}

void system_fonts_close(system_fonts *self)
{
    if (self != NULL) {
        DeleteDC(self->context);
        free(self);
    }
}

int system_fonts_load_face(system_fonts *self, bool bold)
{
    return load_first(self, bold ? FW_SEMIBOLD : FW_NORMAL, L'0');
}

int system_fonts_load_fallback(system_fonts *self, uint32_t character)
{
    bool *settled = character < CHARACTERS ? &self->settled[character] : &self->has_emoji;
    if (*settled) {
        return -1;
    }
    *settled = true;
    return character < CHARACTERS ? load_first(self, FW_NORMAL, (wchar_t)character)
                                  : try_font(self, L"Segoe UI Emoji", FW_NORMAL, L' ');
}
