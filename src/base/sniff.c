#include "base/sniff.h"

#include "base/numbers.h"
#include "base/text.h"

typedef struct signature {
    const char *bytes;
    size_t size, offset;
    tw_file_type type;
} signature;

static const struct {
    const char *name, *advice;
} DESCRIPTIONS[TW_FILE_TYPE_COUNT] = {
    [TW_FILE_WEB_PAGE] = {"a web page", "; download the file from the link on that page"},
    [TW_FILE_SERVER_ERROR] = {"a server's error message", "; check the link, and download the file again"},
    [TW_FILE_LFS_POINTER] = {"a Git LFS pointer", "; fetch the real file with \"git lfs pull\""},
    [TW_FILE_ZIP] = {"a ZIP archive", "; unpack it and choose one of the files inside"},
    [TW_FILE_OTHER_ARCHIVE] = {"a compressed archive", "; unpack it and choose one of the files inside"},
    [TW_FILE_UTF16] = {"UTF-16 text", "; save it again as UTF-8"},
    [TW_FILE_RICH_TEXT] = {"rich text", "; save it again as plain text"},
    [TW_FILE_APPLE_DOUBLE] = {"one of the hidden \"._\" files that macOS makes", "; use the one without that prefix"},
    [TW_FILE_SHORTCUT] = {"a shortcut or an alias", "; use the file that it points to"},
    [TW_FILE_AUDIO] = {"audio", ""},
    [TW_FILE_NAMB] = {"an amp model", ""},
    [TW_FILE_BANK] = {"a voicebank",
                      "; a bank cannot be played or converted, and is inspected from a file, not a pipe"},
};

#define BYTES(literal) literal, sizeof(literal) - 1

static const signature SIGNATURES[] = {
    {BYTES("<"), 0, TW_FILE_WEB_PAGE},
    {BYTES("404"), 0, TW_FILE_SERVER_ERROR},
    {BYTES("403"), 0, TW_FILE_SERVER_ERROR},
    {BYTES("Not Found"), 0, TW_FILE_SERVER_ERROR},
    {BYTES("version https://git-lfs"), 0, TW_FILE_LFS_POINTER},
    {BYTES("PK\3\4"), 0, TW_FILE_ZIP},
    {BYTES("PK\5\6"), 0, TW_FILE_ZIP},
    {BYTES("\x1F\x8B"), 0, TW_FILE_OTHER_ARCHIVE},
    {BYTES("7z\xBC\xAF"), 0, TW_FILE_OTHER_ARCHIVE},
    {BYTES("Rar!"), 0, TW_FILE_OTHER_ARCHIVE},
    {BYTES("\xFF\xFE"), 0, TW_FILE_UTF16},
    {BYTES("\xFE\xFF"), 0, TW_FILE_UTF16},
    {BYTES("{\0"), 0, TW_FILE_UTF16},
    {BYTES("\0{"), 0, TW_FILE_UTF16},
    {BYTES("{\\rtf"), 0, TW_FILE_RICH_TEXT},
    {BYTES("\0\5\x16\7"), 0, TW_FILE_APPLE_DOUBLE},
    {BYTES("L\0\0\0\1\x14\2\0"), 0, TW_FILE_SHORTCUT},
    {BYTES("book\0\0\0\0mark"), 0, TW_FILE_SHORTCUT},
    {BYTES("BMAN"), 0, TW_FILE_NAMB},
    {BYTES("\x80\xF5"), 0, TW_FILE_BANK},
    {BYTES("SVPK"), 0, TW_FILE_BANK},
    {BYTES("RIFF"), 0, TW_FILE_AUDIO},
    {BYTES("riff"), 0, TW_FILE_AUDIO},
    {BYTES("RF64"), 0, TW_FILE_AUDIO},
    {BYTES("FORM"), 0, TW_FILE_AUDIO},
    {BYTES("caff"), 0, TW_FILE_AUDIO},
    {BYTES("fLaC"), 0, TW_FILE_AUDIO},
    {BYTES("OggS"), 0, TW_FILE_AUDIO},
    {BYTES("ID3"), 0, TW_FILE_AUDIO},
    {BYTES("\xFF\xFB"), 0, TW_FILE_AUDIO},
    {BYTES("ftypM4A"), 4, TW_FILE_AUDIO},
    {BYTES("{"), 0, TW_FILE_JSON}, // After the others that start with a brace.
};

tw_file_type tw_sniff(tw_bytes file)
{
    const tw_bytes text = tw_text_trim_start(file);
    for (const signature *known = SIGNATURES; known < SIGNATURES + TW_COUNT_OF(SIGNATURES); known++) {
        const tw_bytes part = tw_bytes_slice(text, known->offset, known->size);
        if (part.size == known->size && memcmp(part.data, known->bytes, known->size) == 0) {
            return known->type;
        }
    }
    return TW_FILE_UNKNOWN;
}

bool tw_has_known_signature(tw_bytes file)
{
    return DESCRIPTIONS[tw_sniff(file)].name != NULL;
}

bool tw_starts_like_json(tw_bytes file)
{
    return tw_sniff(file) == TW_FILE_JSON;
}

/// Some downloaders reserve a file's room before they fill it.
static bool starts_with_zeros(tw_bytes file)
{
    static const uint8_t zeros[64];
    return file.size >= sizeof zeros && memcmp(file.data, zeros, sizeof zeros) == 0;
}

tw_status tw_fail_wrong_type(tw_bytes file, const char *wanted, tw_error *error)
{
    if (tw_text_trim_start(file).size == 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "the file is empty; download or copy it again");
    }
    if (starts_with_zeros(file)) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is not %s: it starts with zeros, like a download that has not finished; download it again",
                       wanted);
    }
    const tw_file_type type = tw_sniff(file);
    const char *name = DESCRIPTIONS[type].name;
    if (name == NULL || strcmp(name, wanted) == 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "this is not %s", wanted);
    }
    return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "this is %s, not %s%s", name, wanted, DESCRIPTIONS[type].advice);
}
