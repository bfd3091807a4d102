// The configuration blob.
#include "bank/parser.h"

#include <inttypes.h>

enum { BLOB_MAGIC = 0xFEFF, SMALLEST_ENTRY = 14 };

typedef struct blob_reader {
    tw_bank_parser *parser;
    tw_bytes blob;
    size_t at; ///< It may pass the end, where all reads as 0.
} blob_reader;

static uint64_t offset_of(const blob_reader *in)
{
    return (uint64_t)(in->blob.data - in->parser->bank->file.data) + (in->at < in->blob.size ? in->at : in->blob.size);
}

static tw_blob take_string(blob_reader *in)
{
    const size_t size = tw_bytes_u16(in->blob, in->at);
    in->at += 2 + size;
    return tw_blob_of(tw_bytes_slice(in->blob, in->at - size, size));
}

static bool take_name(blob_reader *in, tw_bank_setting *setting)
{
    const tw_blob masked = take_string(in);
    uint8_t *name = tw_bank_take(in->parser, masked.size, 1);
    uint8_t mask = 0xE0;
    for (size_t i = 0; name != NULL && i < masked.size; i++, mask = (uint8_t)(109U * mask + 57U)) {
        name[i] = masked.data[i] ^ mask;
    }
    setting->name = (tw_blob){name, masked.size};
    return name != NULL;
}

static bool take_values(blob_reader *in, tw_bank_setting *setting)
{
    const bool are_strings = setting->type == TW_SETTING_STRING;
    void *values = tw_bank_take_values(in->parser, setting->count, are_strings ? sizeof(tw_blob) : sizeof(double));
    for (size_t i = 0; values != NULL && i < setting->count; i++) {
        if (are_strings) {
            ((tw_blob *)values)[i] = take_string(in);
        } else if (setting->type == TW_SETTING_DOUBLE) {
            ((double *)values)[i] = tw_bytes_f64(in->blob, in->at);
            in->at += 8;
        } else {
            ((double *)values)[i] = tw_bytes_i32(in->blob, in->at);
            in->at += 4;
        }
    }
    setting->strings = are_strings ? values : NULL;
    setting->numbers = are_strings ? NULL : values;
    return values != NULL;
}

static bool take_setting(blob_reader *in, size_t position, tw_bank_setting *setting)
{
    static const size_t least_sizes[] = {[TW_SETTING_STRING] = 2, [TW_SETTING_DOUBLE] = 8, [TW_SETTING_INTEGER] = 4};
    const uint32_t type = tw_bytes_u32(in->blob, in->at);
    *setting = (tw_bank_setting){.offset = offset_of(in), .index = tw_bytes_u32(in->blob, in->at + 4)};
    if (type > TW_SETTING_INTEGER) {
        tw_bank_find(in->parser, TW_ERR_UNSUPPORTED, 7, setting->offset,
                     "setting %zu has the unsupported type %" PRIu32
                     " (known: 0 to 2), so it and the rest cannot be read",
                     position, type);
        return false;
    }
    setting->type = (tw_setting_type)type;
    in->at += 8;
    if (!take_name(in, setting)) {
        return false;
    }
    setting->count = tw_bytes_u32(in->blob, in->at);
    in->at += 4;
    const bool may_fit = in->at <= in->blob.size && setting->count <= (in->blob.size - in->at) / least_sizes[type];
    if (may_fit && !take_values(in, setting)) {
        return false;
    }
    if (!may_fit || in->at > in->blob.size) {
        tw_bank_find(in->parser, TW_ERR_DAMAGED, 7, setting->offset, "setting %zu runs past the blob's %zu bytes",
                     position, in->blob.size);
        return false;
    }
    return true;
}

bool tw_bank_read_settings(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    const tw_blob blob = tw_bank_value(bank, TW_SETTINGS_KEY);
    if (blob.data == NULL) {
        tw_bank_find(parser, TW_ERR_INVALID, 7, TW_BANK_HEADER_SIZE, "there is no configuration blob (key 0x91)");
        return false;
    }
    blob_reader in = {parser, tw_bytes_of(blob), 0};
    if (tw_bytes_u32(in.blob, 0) != BLOB_MAGIC) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 7, offset_of(&in), "the blob's magic is 0x%08" PRIX32 ", not 0x%08X",
                     tw_bytes_u32(in.blob, 0), (unsigned)BLOB_MAGIC);
        return false;
    }
    in.at = 4;
    const size_t count = tw_bytes_u32(in.blob, in.at);
    if (count > blob.size / SMALLEST_ENTRY) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 7, offset_of(&in), "%zu settings cannot fit in the blob's %zu bytes",
                     count, blob.size);
        return false;
    }
    tw_bank_allows(parser, count, TW_BANK_MAX_LIST, "settings");
    tw_bank_allows_text(parser, blob.size);
    bank->settings = tw_bank_take(parser, count, sizeof(tw_bank_setting));
    tw_name *names = tw_bank_take(parser, count, sizeof(tw_name));
    if (bank->settings == NULL || names == NULL) {
        return false;
    }
    in.at = 8;
    for (size_t i = 0; i < count && take_setting(&in, i, &bank->settings[i]); i++) {
        names[bank->setting_count++] = (tw_name){.text = bank->settings[i].name, .position = i};
        bank->settings_end = offset_of(&in);
    }
    bank->setting_names = (tw_names){names, bank->setting_count};
    tw_names_sort(bank->setting_names);
    if (bank->setting_count < count) {
        return false;
    }
    if (in.at != blob.size) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 7, offset_of(&in),
                     "the blob's %zu settings take %zu bytes, but it has %zu", count, in.at, blob.size);
    }
    return true;
}

const tw_bank_setting *tw_bank_setting_at(const tw_bank *bank, size_t index)
{
    return bank != NULL && index < bank->setting_count ? &bank->settings[index] : NULL;
}

const tw_bank_setting *tw_bank_find_setting(const tw_bank *bank, const char *name)
{
    const size_t position = tw_names_find(bank->setting_names, 0, tw_blob_text(name));
    return position != TW_NO_POSITION ? &bank->settings[position] : NULL;
}

tw_blob tw_bank_setting_text(const tw_bank *bank, const char *name)
{
    const tw_bank_setting *setting = tw_bank_find_setting(bank, name);
    return setting != NULL && setting->strings != NULL && setting->count > 0 ? setting->strings[0] : (tw_blob){0};
}
