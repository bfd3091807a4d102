#include "rig_file/base64.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void tw_base64_encode(tw_bytes bytes, tw_buffer *text)
{
    for (size_t at = 0; at < bytes.size; at += 3) {
        const uint32_t bits =
            tw_bytes_u8(bytes, at) << 16U | tw_bytes_u8(bytes, at + 1) << 8U | tw_bytes_u8(bytes, at + 2);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < sizeof group && at + i <= bytes.size; i++) {
            group[i] = DIGITS[bits >> (18 - 6 * i) & 63U];
        }
        tw_buffer_bytes(text, group, sizeof group);
    }
}

tw_status tw_base64_decode(tw_bytes text, tw_buffer *bytes, tw_error *error)
{
    enum { NO_DIGIT = 64 };
    uint8_t values[256];
    memset(values, NO_DIGIT, sizeof values);
    for (size_t i = 0; i < NO_DIGIT; i++) {
        values[(uint8_t)DIGITS[i]] = (uint8_t)i;
    }
    while (text.size > 0 && text.data[text.size - 1] == '=') {
        text.size--;
    }
    size_t used = bytes->size;
    tw_buffer_fill(bytes, used + text.size / 4 * 3 + text.size % 4 * 3 / 4, 0);
    if (bytes->failed) {
        return TW_FAIL_MEMORY(error);
    }
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (values[text.data[i]] == NO_DIGIT) {
            return TW_FAIL(error, TW_ERR_DAMAGED, "character %zu is not base64, so the embedded file is damaged",
                           i + 1);
        }
        bits = (bits & 0xFFU) << 6U | values[text.data[i]];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[used++] = (uint8_t)(bits >> bit_count);
        }
    }
    return TW_OK;
}
