// Short ways to open and look at a bank in a test. Each fails the test if it cannot.
#ifndef TESTS_BANK_OPENING_H
#define TESTS_BANK_OPENING_H

#include "support/bank_writer.h"
#include "support/convert.h"
#include "support/spans.h"
#include "support/test.h"

#include <tonewright/bank.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FINDINGS = 64, MAX_SPANS = 1 << 15 };

typedef struct findings {
    size_t count; ///< Those past MAX_FINDINGS are dropped.
    tw_error items[MAX_FINDINGS];
} findings;

static inline void record_finding(void *context, const tw_error *finding)
{
    findings *found = context;
    if (found->count < MAX_FINDINGS) {
        found->items[found->count++] = *finding;
    }
}

static inline tw_bank_options finding_options(bool verify, findings *found)
{
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    options.verify = verify;
    options.on_warning = record_finding;
    options.context = found;
    found->count = 0;
    return options;
}

static inline tw_bank *open_bytes(const void *data, size_t size, const tw_bank_options *options)
{
    tw_bank *bank = NULL;
    tw_error error;
    if (tw_bank_open_memory(data, size, options, &bank, &error) != TW_OK) {
        fail_msg("%s", error.message);
    }
    return bank;
}

static inline tw_bank *open_built(const built_bank *built)
{
    return open_bytes(built->data, built->size, NULL);
}

/// Opens a bank that must meet every check.
static inline tw_bank *open_flawless(const void *data, size_t size)
{
    findings found;
    const tw_bank_options options = finding_options(true, &found);
    tw_bank *bank = open_bytes(data, size, &options);
    if (found.count > 0) {
        fail_msg("%s", found.items[0].message);
    }
    return bank;
}

static inline tw_error refusal_of(const void *data, size_t size)
{
    tw_bank *bank = NULL;
    tw_error error;
    const tw_status status = tw_bank_open_memory(data, size, NULL, &bank, &error);
    assert_int_not_equal(status, TW_OK);
    assert_int_equal(error.status, status);
    assert_null(bank);
    return error;
}

static inline built_bank bank_with_quirk(bank_quirk quirk)
{
    bank_recipe recipe = default_bank_recipe();
    recipe.quirk = quirk;
    return build_bank(recipe);
}

static inline const tw_bank_record *record_of(const tw_bank *bank, const built_record *built)
{
    const tw_bank_record *record = tw_bank_record_at(bank, built->section, built->index);
    assert_non_null(record);
    return record;
}

/// Where names are scrambled, a tensor no larger than a layer's five words cannot be told from them.
static inline built_kind evident_kind(const built_record *built)
{
    return built->section != 2 && built->payload_size <= 20 ? BUILT_OTHER : built->kind;
}

static inline void assert_blob_text(tw_blob blob, const char *text)
{
    assert_int_equal(blob.size, strlen(text));
    if (blob.size > 0) {
        assert_memory_equal(blob.data, text, blob.size);
    }
}

/// `hex` needs room for twice `size` digits and a NUL.
static inline void spell_hex(const uint8_t *bytes, size_t size, bool upper_case, char *hex)
{
    hex[0] = '\0';
    for (size_t i = 0; i < size; i++) {
        snprintf(hex + 2 * i, 3, upper_case ? "%02X" : "%02x", bytes[i]);
    }
}

static inline json_object *member(json_object *object, const char *key)
{
    json_object *value = NULL;
    if (!json_object_object_get_ex(object, key, &value)) {
        fail_msg("There is no \"%s\"", key);
    }
    return value;
}

static inline const char *text_member(json_object *object, const char *key)
{
    return json_object_get_string(member(object, key));
}

/// Fails unless the first span is the whole `.nofs`, and each one's children cover it exactly. Returns their number.
static inline size_t assert_bank_spans_tile(const void *data, size_t size)
{
    span_log log = {0};
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    options.on_span = record_span;
    options.context = &log;
    tw_bank *bank = open_bytes(data, size, &options);
    assert_true(log.count <= MAX_SPANS);
    free(assert_log_tiles(log, tw_bank_get_info(bank)->file.size));
    tw_bank_close(bank);
    return log.count;
}

static inline size_t scale_offset(const built_record *tensor, size_t row)
{
    return tensor->payload_offset + 16 + 4 * row;
}

/// Gives the first tensor of section 2, which is 5 by 3, these integers and scales.
static inline const built_record *set_tensor(built_bank *built, const int16_t integers[15], const float scales[5])
{
    const built_record *tensor = first_built_record(built, 2, "prim4");
    assert_true(tensor->rows == 5 && tensor->columns == 3);
    for (size_t i = 0; i < 15; i++) {
        poke_bank(built, tensor->values_offset + 2 * i, 2, (uint16_t)integers[i]);
    }
    for (size_t row = 0; row < 5; row++) {
        poke_bank_float(built, scale_offset(tensor, row), scales[row]);
    }
    return tensor;
}

#endif
