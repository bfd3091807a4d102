#include "fuzz/bank_checks.h"

#include "fuzz/contracts.h"
#include "support/bank_writer.h"

const tw_bank *usual_bank(void)
{
    static built_bank built;
    static tw_bank *bank;
    if (bank == NULL) {
        built = build_bank(default_bank_recipe());
        REQUIRE(tw_bank_open_memory(built.data, built.size, NULL, &bank, NULL) == TW_OK);
    }
    return bank;
}

static tw_bytes bytes_of_blob(tw_blob blob)
{
    return (tw_bytes){blob.data, blob.size};
}

static tw_bytes file_of(const tw_bank *bank)
{
    return bytes_of_blob(tw_bank_get_info(bank)->file);
}

static void check_inside(const tw_bank *bank, const tw_blob *blobs, size_t count)
{
    const tw_bytes file = file_of(bank);
    for (const tw_blob *blob = blobs; count > 0; blob++, count--) {
        const uintptr_t offset = (uintptr_t)blob->data - (uintptr_t)file.data;
        REQUIRE(blob->size == 0 || (offset < file.size && blob->size <= file.size - offset));
    }
}

static void walk_lists(const tw_bank *bank)
{
    const tw_bank_property *property = NULL;
    for (size_t i = 0; (property = tw_bank_property_at(bank, i)) != NULL; i++) {
        check_inside(bank, (const tw_blob[]){property->key, property->value}, 2);
        REQUIRE(property->offset + property->size <= file_of(bank).size);
        const written key = copy_of(bytes_of_blob(property->key));
        if (strlen((const char *)key.data) == key.size) {
            REQUIRE((tw_bank_value(bank, (const char *)key.data).data != property->value.data) == property->superseded);
        }
        REQUIRE(!property->is_text || (is_utf8(bytes_of(key)) && is_utf8(bytes_of_blob(property->value))));
        free(key.data);
    }
    const tw_bank_setting *setting = NULL;
    for (size_t i = 0; (setting = tw_bank_setting_at(bank, i)) != NULL; i++) {
        REQUIRE(setting->offset < file_of(bank).size);
        if (setting->type == TW_SETTING_STRING) {
            check_inside(bank, setting->strings, setting->count);
        } else {
            free(copy_of((tw_bytes){(const uint8_t *)setting->numbers, setting->count * sizeof(double)}).data);
        }
    }
    const tw_bank_dictionary *dictionary = NULL;
    for (size_t i = 0; (dictionary = tw_bank_dictionary_at(bank, i)) != NULL; i++) {
        REQUIRE(tw_bank_record_at(bank, 2, dictionary->record) != NULL);
        for (size_t table = 0; table < 4; table++) {
            check_inside(bank, dictionary->tables[table], dictionary->lengths[table]);
        }
    }
}

/// Returns how many values it has.
static size_t read_record(const tw_bank_record *record)
{
    REQUIRE(record->field_count <= 8 && memchr(record->name, '\0', sizeof record->name) != NULL);
    if (record->kind == TW_RECORD_OTHER) {
        REQUIRE(tw_bank_read_row(record, TW_READING_COLUMNS, 0, &(float){0}, NULL) == TW_ERR_ARGUMENT);
        return 0;
    }
    const size_t count = (size_t)record->rows * record->columns;
    REQUIRE(count <= record->payload.size / 2 && record->rows <= record->payload.size);
    float *row = zeroed_samples(record->rows > 0 ? record->columns : 1);
    const tw_reading reading = (tw_reading)rng_between(&dice, TW_READING_COLUMNS, TW_READING_REFERENCE);
    for (size_t i = 0; i <= record->rows; i++) {
        REQUIRE((tw_bank_read_row(record, reading, i, row, NULL) == TW_OK) == (i < record->rows));
    }
    free(row);
    return count;
}

static size_t walk_sections(const tw_bank *bank)
{
    size_t values = 0;
    const tw_bank_section *section = NULL;
    for (size_t number = 0; (section = tw_bank_section_at(bank, number)) != NULL; number++) {
        check_inside(bank, (const tw_blob[]){section->key, section->value}, 2);
        for (size_t i = 0; i < section->record_count; i++) {
            const tw_bank_record *record = tw_bank_record_at(bank, number, i);
            check_inside(bank, &record->payload, 1);
            REQUIRE(record->payload.data == file_of(bank).data + record->offset + BANK_RECORD_HEADER_SIZE);
            values += read_record(record);
        }
        REQUIRE(tw_bank_record_at(bank, number, section->record_count) == NULL);
    }
    return values;
}

static void check_export(const tw_bank *bank, size_t values)
{
    const tw_reading reading = (tw_reading)rng_between(&dice, TW_READING_COLUMNS, TW_READING_RAW);
    written file = {0};
    tw_error error;
    const tw_status status = tw_bank_export(bank, reading, collect_bytes, &file, &error);
    if (status == TW_OK) {
        REQUIRE(check_safetensors(bytes_of(file)) == values * sizeof(float) || reading == TW_READING_RAW);
    } else {
        check_refusal(status, &error);
        REQUIRE(values == 0 && file.size == 0);
    }
    free(file.data);
}

static void count_difference(void *context, const tw_bank_difference *difference)
{
    free(copy_of(bytes_of_blob(difference->name)).data);
    free(copy_of(bytes_of_blob(difference->a)).data);
    free(copy_of(bytes_of_blob(difference->b)).data);
    ++*(size_t *)context;
}

static size_t count_differences(const tw_bank *a, const tw_bank *b)
{
    size_t count = 0;
    tw_bank_diff(a, b, count_difference, &count);
    return count;
}

static void check_comparison(const tw_bank *bank)
{
    REQUIRE(count_differences(bank, bank) == 0);
    REQUIRE((count_differences(bank, usual_bank()) == 0) == (count_differences(usual_bank(), bank) == 0));
    char digests[2][65];
    const tw_digest which = (tw_digest)rng_between(&dice, TW_DIGEST_BACKBONE, TW_DIGEST_FILE);
    tw_bank_digest(bank, which, digests[0]);
    tw_bank_digest(usual_bank(), which, digests[1]);
    REQUIRE(which != TW_DIGEST_BACKBONE ||
            tw_bank_same_backbone(bank, usual_bank()) == (strcmp(digests[0], digests[1]) == 0));
}

/// Returns how many floats the chosen parts have.
static size_t walk_voice(const tw_voice *voice, unsigned parts)
{
    size_t floats = 0;
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(voice, i)) != NULL; i++) {
        free(copy_of(bytes_of_blob(array->name)).data);
        free(copy_of((tw_bytes){(const uint8_t *)array->values, array->count * sizeof(float)}).data);
        floats += (parts & (unsigned)array->part) != 0 ? array->count + 1 : 0;
    }
    return floats;
}

/// Returns no data if the edit is refused.
static written edit(const tw_bank *bank, const tw_voice *voice, unsigned parts, double amount)
{
    hearing heard = {0};
    const tw_edit_options options = {sizeof options, parts, amount, hear_warning, &heard, NULL, 0};
    written file = {0};
    tw_error error;
    const tw_status status = tw_bank_write_edited(bank, voice, &options, collect_bytes, &file, &error);
    if (status != TW_OK) {
        check_refusal(status, &error);
    }
    REQUIRE(file.size == (status == TW_OK ? file_of(bank).size : 0));
    return file;
}

void check_edit(const tw_bank *bank, const tw_voice *voice)
{
    const unsigned parts = (unsigned)rng_between(&dice, 1, TW_VOICE_ALL);
    const double amount = (double)rng_between(&dice, 0, 3) / 3;
    walk_voice(voice, parts);
    const written file = edit(bank, voice, parts, amount);
    if (file.data == NULL) {
        return;
    }
    size_t changed = 0;
    for (size_t i = 0; i < file.size; i++) {
        changed += file.data[i] != file_of(bank).data[i];
    }
    REQUIRE(changed <= (amount > 0 ? walk_voice(tw_bank_voice(bank), parts) * sizeof(float) : 0));
    tw_bank *edited = NULL;
    tw_error error;
    require_ok(tw_bank_open_memory(file.data, file.size, NULL, &edited, &error), &error);
    REQUIRE(tw_bank_same_backbone(bank, edited) && (count_differences(bank, edited) > 0) == (changed > 0));
    tw_bank_close(edited);
    free(file.data);
}

/// A bank's own voice, written as JSON and put back, must change nothing.
static void check_voice_round_trip(const tw_bank *bank)
{
    written json = {0};
    tw_error error;
    const tw_status status = tw_bank_write_voice(bank, collect_bytes, &json, &error);
    if (status != TW_OK) {
        check_refusal(status, &error);
        return;
    }
    json_object_put(require_json(bytes_of(json)));
    tw_voice *voice = NULL;
    require_ok(tw_voice_load_memory(json.data, json.size, &voice, &error), &error);
    const written file = edit(bank, voice, TW_VOICE_ALL, 1);
    REQUIRE(file.data == NULL || same_bytes(bytes_of(file), file_of(bank)));
    free(file.data);
    tw_voice_free(voice);
    free(json.data);
}

static void check_bank(const tw_bank *bank)
{
    walk_lists(bank);
    const size_t values = walk_sections(bank);
    switch (rng_between(&dice, 0, 5)) {
    case 0:
        check_export(bank, values);
        break;
    case 1:
        check_edit(bank, tw_bank_voice(usual_bank()));
        break;
    case 2:
        check_edit(usual_bank(), tw_bank_voice(bank));
        break;
    case 3:
        check_voice_round_trip(bank);
        break;
    default:
        check_comparison(bank);
    }
}

/// Returns NULL if the bank is refused.
static tw_bank *open_bank(tw_bytes file, bool verify)
{
    hearing heard = {0};
    const bool packaged = !tw_bytes_start_with(file, "\x80\xF5");
    const bool maps = !packaged && rng_chance(&dice, 0.25);
    const tw_bank_options options = {sizeof options, verify, hear_warning, maps ? hear_span : NULL, &heard, false};
    tw_bank *bank = NULL;
    tw_error error;
    const tw_status status = tw_bank_open_memory(file.data, file.size, &options, &bank, &error);
    REQUIRE((status == TW_OK) == (bank != NULL));
    if (status == TW_OK) {
        REQUIRE(heard.faults == 0 && tw_bank_get_info(bank)->packaged == packaged);
    } else {
        check_refusal(status, &error);
        REQUIRE(packaged || error.offset <= (int64_t)file.size);
    }
    finish_hearing(&heard, file.size, status == TW_OK);
    return bank;
}

void check_bank_file(tw_bytes file)
{
    uint8_t *data = present_file(file);
    tw_bank *bank = open_bank((tw_bytes){data, file.size}, false);
    tw_bank *verified = open_bank((tw_bytes){data, file.size}, true);
    REQUIRE(bank != NULL || verified == NULL);
    if (bank != NULL) {
        check_bank(bank);
    }
    if (rng_chance(&dice, 0.04)) {
        check_report(file, rng_chance(&dice, 0.3) ? file_of(usual_bank()) : (tw_bytes){0}, true, verified != NULL);
    }
    tw_bank_close(verified);
    tw_bank_close(bank);
    free(data);
}
