#include "base/sniff.h"

#include "base/numbers.h"
#include "base/text.h"

typedef struct stranger {
    const char *name, *advice;
} stranger;

typedef struct signature {
    const char *bytes;
    size_t size, offset;
    const stranger *kind;
} signature;

static const stranger PAGE = {"a web page", "; download the file from the link on that page"};
static const stranger REFUSAL = {"a server's error message", "; check the link, and download the file again"};
static const stranger POINTER = {"a Git LFS pointer", "; fetch the real file with \"git lfs pull\""};
static const stranger ZIP = {"a ZIP archive", "; unpack it and choose one of the files inside"};
static const stranger ARCHIVE = {"a compressed archive", "; unpack it and choose one of the files inside"};
static const stranger UTF16 = {"UTF-16 text", "; save it again as UTF-8"};
static const stranger RICH_TEXT = {"rich text", "; save it again as plain text"};
static const stranger COMPANION = {"one of the hidden \"._\" files that macOS makes",
                                   "; use the one without that prefix"};
static const stranger SHORTCUT = {"a shortcut or an alias", "; use the file that it points to"};
static const stranger AUDIO = {"audio", ""};
static const stranger MODEL = {"an amp model", ""};
static const stranger BANK = {"a voicebank",
                              "; a bank cannot be played or converted, and is inspected from a file, not a pipe"};

#define BYTES(literal) literal, sizeof(literal) - 1

static const signature SIGNATURES[] = {
    {BYTES("<"), 0, &PAGE},
    {BYTES("404"), 0, &REFUSAL},
    {BYTES("403"), 0, &REFUSAL},
    {BYTES("Not Found"), 0, &REFUSAL},
    {BYTES("version https://git-lfs"), 0, &POINTER},
    {BYTES("PK\3\4"), 0, &ZIP},
    {BYTES("PK\5\6"), 0, &ZIP},
    {BYTES("\x1F\x8B"), 0, &ARCHIVE},
    {BYTES("7z\xBC\xAF"), 0, &ARCHIVE},
    {BYTES("Rar!"), 0, &ARCHIVE},
    {BYTES("\xFF\xFE"), 0, &UTF16},
    {BYTES("\xFE\xFF"), 0, &UTF16},
    {BYTES("{\0"), 0, &UTF16},
    {BYTES("\0{"), 0, &UTF16},
    {BYTES("{\\rtf"), 0, &RICH_TEXT},
    {BYTES("\0\5\x16\7"), 0, &COMPANION},
    {BYTES("L\0\0\0\1\x14\2\0"), 0, &SHORTCUT},
    {BYTES("book\0\0\0\0mark"), 0, &SHORTCUT},
    {BYTES("BMAN"), 0, &MODEL},
    {BYTES("\x80\xF5"), 0, &BANK},
    {BYTES("SVPK"), 0, &BANK},
    {BYTES("RIFF"), 0, &AUDIO},
    {BYTES("riff"), 0, &AUDIO},
    {BYTES("RF64"), 0, &AUDIO},
    {BYTES("FORM"), 0, &AUDIO},
    {BYTES("caff"), 0, &AUDIO},
    {BYTES("fLaC"), 0, &AUDIO},
    {BYTES("OggS"), 0, &AUDIO},
    {BYTES("ID3"), 0, &AUDIO},
    {BYTES("\xFF\xFB"), 0, &AUDIO},
    {BYTES("ftypM4A"), 4, &AUDIO},
};

static const stranger *recognise(tw_bytes file)
{
    const tw_bytes text = tw_text_trim_start(file);
    for (const signature *known = SIGNATURES; known < SIGNATURES + TW_COUNT_OF(SIGNATURES); known++) {
        const tw_bytes part = tw_bytes_slice(text, known->offset, known->size);
        if (part.size == known->size && memcmp(part.data, known->bytes, known->size) == 0) {
            return known->kind;
        }
    }
    return NULL;
}

bool tw_has_known_signature(tw_bytes file)
{
    return recognise(file) != NULL;
}

bool tw_starts_like_json(tw_bytes file)
{
    return tw_bytes_start_with(tw_text_trim_start(file), "{") && !tw_has_known_signature(file);
}

/// Some downloaders reserve a file's room before they fill it.
static bool starts_with_zeros(tw_bytes file)
{
    static const uint8_t zeros[64];
    return file.size >= sizeof zeros && memcmp(file.data, zeros, sizeof zeros) == 0;
}

tw_status tw_fail_stranger(tw_bytes file, const char *wanted, tw_error *error)
{
    if (tw_text_trim_start(file).size == 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "the file is empty; download or copy it again");
    }
    if (starts_with_zeros(file)) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is not %s: it starts with zeros, like a download that has not finished; download it again",
                       wanted);
    }
    const stranger *kind = recognise(file);
    if (kind == NULL || strcmp(kind->name, wanted) == 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "this is not %s", wanted);
    }
    return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "this is %s, not %s%s", kind->name, wanted, kind->advice);
}
