// Writing an editor's voice file: JSON with each array as the hex of its floats.
#include "bank/bank.h"
#include "bank/limits.h"
#include "base/buffer.h"
#include "base/numbers.h"
#include "json/build.h"

static const char DIGITS[] = "0123456789ABCDEF";

static json_object *new_hex(tw_bytes bytes)
{
    tw_buffer hex = {0};
    for (size_t i = 0; i < bytes.size; i++) {
        tw_buffer_bytes(&hex, (const char[]){DIGITS[bytes.data[i] >> 4U], DIGITS[bytes.data[i] & 15U]}, 2);
    }
    json_object *string =
        hex.failed ? NULL : json_object_new_string_len((const char *)tw_buffer_view(&hex).data, (int)hex.size);
    tw_buffer_free(&hex);
    return string;
}

static json_object *new_text(tw_blob text)
{
    return json_object_new_string_len(text.size > 0 ? (const char *)text.data : "", (int)text.size);
}

static void put_arrays(bool *failed, json_object *root, const tw_bank *bank)
{
    json_object *styles = NULL;
    for (const tw_array *array = bank->voice.arrays; array < bank->voice.arrays + bank->voice.count; array++) {
        const tw_voice_part part = array->view.part;
        json_object *hex = new_hex(tw_bytes_slice(bank->file, array->offset, array->view.count * sizeof(float)));
        if (part == TW_VOICE_PITCH || part == TW_VOICE_TIMING) {
            tw_json_put(failed, root, part == TW_VOICE_PITCH ? "pitch" : "timing", hex);
            continue;
        }
        styles = styles != NULL ? styles : tw_json_put(failed, root, "styles", json_object_new_array());
        json_object *style = tw_json_push(failed, styles, json_object_new_object());
        const tw_blob special = tw_blob_text(part == TW_VOICE_BASE ? "(base)" : "(default)");
        tw_json_put(failed, style, "name", new_text(part == TW_VOICE_STYLES ? array->view.name : special));
        tw_json_put(failed, style, "data", hex);
        if (array->has_scalar) {
            tw_json_put(failed, style, "extra",
                        new_hex(tw_bytes_slice(bank->file, array->view.scalar_offset, sizeof(float))));
        }
    }
}

static tw_status write_voice(const tw_bank *bank, tw_write_fn write, void *destination, tw_error *error)
{
    static const char *const copied[] = {".name", ".vendor", ".version", ".language", ".phoneset"};
    if (bank == NULL || write == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the bank and the write function must not be NULL");
    }
    if (bank->voice.count == 0) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "this bank has no per-voice arrays");
    }
    if (tw_blob_count_words(tw_bank_value(bank, ".multi")) > TW_BANK_MAX_LIST) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the bank has more than the limit of %d languages", TW_BANK_MAX_LIST);
    }
    bool failed = false;
    json_object *root = json_object_new_object();
    for (size_t i = 0; i < TW_COUNT_OF(copied); i++) {
        tw_json_put(&failed, root, copied[i] + 1, new_text(tw_bank_value(bank, copied[i])));
    }
    json_object *languages = tw_json_put(&failed, root, "support_languages", json_object_new_array());
    tw_blob listed = tw_bank_value(bank, ".multi");
    for (tw_blob word; (word = tw_blob_next_word(&listed)).size > 0;) {
        tw_json_push(&failed, languages, new_text(word));
    }
    char digest[TW_DIGEST_TEXT_SIZE];
    tw_bank_digest(bank, TW_DIGEST_SING_MODEL, digest);
    for (char *digit = digest; *digit != '\0'; digit++) {
        *digit = (char)(*digit >= 'a' ? *digit - 'a' + 'A' : *digit);
    }
    tw_json_put(&failed, root, "sing_model", json_object_new_string(digest));
    tw_bank_digest(bank, TW_DIGEST_BACKBONE, digest);
    tw_json_put(&failed, root, TW_VOICE_BACKBONE_KEY, json_object_new_string(digest));
    put_arrays(&failed, root, bank);

    json_object *standard = tw_json_standard_copy(&failed, root, "", &(tw_warnings){0});
    const char *text = tw_json_indented_text(standard);
    tw_buffer file = {.failed = failed || text == NULL};
    tw_buffer_text(&file, text != NULL ? text : "");
    tw_buffer_text(&file, "\n");
    const tw_status status = tw_buffer_deliver(&file, write, destination, error);
    tw_buffer_free(&file);
    json_object_put(standard);
    json_object_put(root);
    return status;
}

tw_status tw_bank_write_voice(const tw_bank *bank, tw_write_fn write, void *destination, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(write_voice(bank, write, destination, &found), &found, error);
}
