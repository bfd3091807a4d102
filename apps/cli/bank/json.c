// A bank as `info --json` gives it.
#include "cli/bank/blobs.h"
#include "cli/bank/budget.h"
#include "cli/bank/info.h"
#include "cli/bank/open.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/report/report.h"

#include <stdio.h>
#include <stdlib.h>

json_object *json_of_text(tw_blob bytes)
{
    return new_text((const char *)bytes.data, bytes.size);
}

static json_object *json_of_hex(tw_blob bytes)
{
    char *hex = must_have(calloc(2 * bytes.size + 1, 1));
    for (size_t i = 0; i < bytes.size; i++) {
        snprintf(hex + 2 * i, 3, "%02x", bytes.data[i]);
    }
    json_object *string = must_have(json_object_new_string(hex));
    free(hex);
    return string;
}

static json_object *put_list(json_object *object, const char *key)
{
    return put_value(object, key, json_object_new_array());
}

static void add_properties(json_object *row, const tw_bank *bank, bool with_chain)
{
    json_object *properties = put_value(row, "properties", json_object_new_object());
    json_object *chain = with_chain ? put_list(row, "chain") : NULL;
    const tw_bank_property *own = NULL;
    for (size_t i = 0; (own = tw_bank_property_at(bank, i)) != NULL; i++) {
        json_object *key = json_of_text(own->key);
        if (own->is_text && !own->superseded) {
            put_value(properties, json_object_get_string(key), json_of_text(own->value));
        }
        if (chain != NULL) {
            json_object *item = push_object(chain);
            put_text(item, "key", is_text(own->key) ? json_object_get_string(key) : NULL);
            put_value(item, "key_hex", json_of_hex(own->key));
            put_count(item, "offset", own->offset);
            put_count(item, "size", own->size);
            put_count(item, "value_offset", (uint64_t)(own->value.data - tw_bank_get_info(bank)->file.data));
            put_count(item, "value_size", own->value.size);
            put_count(item, "hash", own->hash);
            put_value(item, "index_slot", json_object_new_int(own->index_slot));
        }
        json_object_put(key);
    }
}

json_object *json_of_setting(const tw_bank_setting *setting)
{
    json_object *item = must_have(json_object_new_object());
    put_count(item, "index", setting->index);
    put_value(item, "name", json_of_text(setting->name));
    put_count(item, "type", setting->type);
    bool binary = false;
    for (size_t at = 0; setting->type == TW_SETTING_STRING && at < setting->count; at++) {
        binary = binary || !is_text(setting->strings[at]);
    }
    json_object *values = put_list(item, binary ? "values_hex" : "values");
    for (size_t at = 0; at < setting->count; at++) {
        if (setting->type == TW_SETTING_STRING) {
            push_value(values, binary ? json_of_hex(setting->strings[at]) : json_of_text(setting->strings[at]));
        } else {
            push_number(values, setting->numbers[at], 17);
        }
    }
    return item;
}

static void add_config(json_object *config, const tw_bank *bank)
{
    const tw_bank_setting *setting = NULL;
    for (size_t i = 0; (setting = tw_bank_setting_at(bank, i)) != NULL; i++) {
        push_value(config, json_of_setting(setting));
    }
}

static void add_records(json_object *records, const tw_bank *bank, size_t section)
{
    static const char *const kinds[] = {"other", "vector", "matrix", "quantised"};
    const tw_bank_record *record = NULL;
    for (size_t i = 0; (record = tw_bank_record_at(bank, section, i)) != NULL; i++) {
        json_object *item = push_object(records);
        put_count(item, "offset", record->offset);
        put_count(item, "payload_size", record->payload.size);
        put_text(item, "kind", kinds[record->kind]);
        if (record->name[0] != '\0') {
            put_text(item, "name", record->name);
            put_count(item, "children", record->child_count);
            put_count(item, "depth", record->depth);
        } else {
            put_value(item, "scrambled_hex",
                      json_of_hex((tw_blob){tw_bank_get_info(bank)->file.data + record->offset + 4, 12}));
        }
        if (record->kind != TW_RECORD_OTHER) {
            put_count(item, "rows", record->rows);
            put_count(item, "cols", record->columns);
        }
        if (record->kind == TW_RECORD_QUANTISED) {
            put_count(item, "v4", record->v4);
        }
        json_object *fields = record->field_count > 0 ? put_list(item, "fields") : NULL;
        for (size_t at = 0; at < record->field_count; at++) {
            push_number(fields, record->fields[at], 17);
        }
    }
}

static void add_sections(json_object *sections, const tw_bank *bank, bool with_records)
{
    const tw_bank_section *section = NULL;
    for (size_t i = 0; (section = tw_bank_section_at(bank, i)) != NULL; i++) {
        json_object *item = push_object(sections);
        put_text(item, "role", section->role);
        put_value(item, "key_hex", json_of_hex(section->key));
        put_count(item, "offset", section->offset);
        put_count(item, "size", section->value.size);
        put_count(item, "second_word", section->form);
        put_count(item, "records", section->record_count);
        if (with_records) {
            add_records(put_list(item, "record_list"), bank, i);
        }
    }
}

static void add_dictionaries(json_object *dictionaries, const tw_bank *bank)
{
    const tw_bank_dictionary *own = NULL;
    for (size_t i = 0; (own = tw_bank_dictionary_at(bank, i)) != NULL; i++) {
        json_object *item = push_object(dictionaries);
        put_count(item, "record", own->record);
        put_value(item, "name", json_of_text(own->name));
        json_object *tables = put_list(item, "tables");
        for (size_t table = 0; table < 4; table++) {
            json_object *strings = push_value(tables, json_object_new_array());
            for (size_t at = 0; at < own->lengths[table]; at++) {
                push_value(strings, json_of_text(own->tables[table][at]));
            }
        }
    }
}

static void put_clipping(json_object *item, const report_clipping *counts)
{
    static const char *const keys[2][3] = {
        {"column_major_rows_ge_32767", "column_major_rows_ge_30000", "column_major_rows_ge_16384"},
        {"row_major_rows_ge_32767", "row_major_rows_ge_30000", "row_major_rows_ge_16384"}};
    put_count(item, "tensors", counts->tensors);
    put_count(item, "rows", counts->rows);
    put_count(item, "elements", counts->elements);
    put_count(item, "at_minus_32768", counts->at_minus_32768);
    put_count(item, "at_plus_32767", counts->at_plus_32767);
    for (size_t i = 0; i < 6; i++) {
        put_count(item, keys[i / 3][i % 3], counts->rows_reaching[i / 3][i % 3]);
    }
}

static void add_clipping(json_object *clipping, const tw_bank *bank)
{
    report_clipping counts[5];
    report_count_clipping(bank, counts);
    put_clipping(put_value(clipping, "total", json_object_new_object()), &counts[4]);
    json_object *sections = put_list(clipping, "sections");
    for (size_t i = 0; i < 4; i++) {
        put_clipping(push_object(sections), &counts[i]);
    }
}

void add_voice_json(json_object *row, const tw_voice *voice, const tw_bank *bank)
{
    json_object *fixed = put_value(row, "per_voice", json_object_new_object());
    json_object *styles = put_list(row, "styles");
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(voice, i)) != NULL; i++) {
        json_object *name = json_of_text(array->name);
        json_object *item = NULL;
        if (array->part == TW_VOICE_STYLES) {
            item = push_object(styles);
            put_value(item, "name", json_object_get(name));
            put_number(item, "scalar", (double)array->scalar, 17);
        } else {
            item = put_value(fixed, json_object_get_string(name), json_object_new_object());
        }
        json_object_put(name);
        if (bank != NULL) {
            put_count(item, "section", array->section);
            put_count(item, "record", array->record);
            put_count(item, "offset", tw_bank_record_at(bank, array->section, array->record)->offset);
        }
        json_object *values = put_list(item, "values");
        for (size_t at = 0; at < array->count; at++) {
            push_number(values, (double)array->values[at], 17);
        }
    }
}

bool add_bank_json(json_object *rows, const char *name, bank_views views)
{
    static const char *const digest_keys[] = {[TW_DIGEST_BACKBONE] = "backbone_sha256",
                                              [TW_DIGEST_ALL_SECTIONS] = "all_sections_sha256",
                                              [TW_DIGEST_SING_MODEL] = "sing_model",
                                              [TW_DIGEST_FILE] = "file_sha256"};
    budget bytes = {0};
    tw_bank *bank = open_bank(name, false, add_to_budget, &bytes);
    if (bank == NULL) {
        return false;
    }
    const tw_bank_info *info = tw_bank_get_info(bank);
    json_object *row = push_object(rows);
    put_text(row, "file", name);
    put_text(row, "kind", info->parametric ? "parametric voicebank" : "voicebank");
    put_text(row, "format", info->packaged ? "svpk" : "nofs");
    put_count(row, "nofs_version", info->version);
    put_count(row, "file_size", info->file.size);
    json_object *digests = put_value(row, "digests", json_object_new_object());
    for (int which = TW_DIGEST_BACKBONE; which <= TW_DIGEST_FILE; which++) {
        char hex[65];
        tw_bank_digest(bank, (tw_digest)which, hex);
        put_text(digests, digest_keys[which], hex[0] != '\0' ? hex : NULL);
    }
    json_object *parts = put_value(row, "budget", json_object_new_object());
    for (size_t i = 0; i < bytes.count; i++) {
        put_count(parts, bytes.rows[i].name, bytes.rows[i].bytes);
    }
    add_properties(row, bank, views.chain);
    add_config(put_list(row, "config"), bank);
    add_sections(put_list(row, "sections"), bank, views.tree || views.network);
    add_voice_json(row, tw_bank_voice(bank), bank);
    if (views.dictionaries) {
        add_dictionaries(put_list(row, "dictionaries"), bank);
    }
    if (views.tensors) {
        add_clipping(put_value(row, "clipping", json_object_new_object()), bank);
    }
    tw_bank_close(bank);
    return true;
}
