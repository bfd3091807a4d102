#include "cli/report/bank_text.h"

#include "base/text.h"

#include <inttypes.h>

phrase bank_record_contents(const tw_bank_record *record)
{
    if (record->kind == TW_RECORD_VECTOR) {
        return phrase_counted(record->rows, "float");
    }
    if (record->kind != TW_RECORD_OTHER) {
        return phrase_of("%" PRIu32 " × %" PRIu32 " %s", record->rows, record->columns,
                         record->kind == TW_RECORD_MATRIX ? "floats" : "int16");
    }
    phrase fields = {""};
    for (size_t i = 0; i < record->field_count; i++) {
        phrase_append(&fields, ", ", phrase_of("%.7g", record->fields[i]).text);
    }
    return record->field_count > 0 ? phrase_of("(%s)", fields.text) : fields;
}

phrase bank_value_text(tw_blob value)
{
    for (tw_bytes rest = blob_bytes(value); rest.size > 0; rest = tw_bytes_from(rest, tw_utf8_length(rest))) {
        if (tw_utf8_length(rest) == 0 || rest.data[0] < '\t') {
            return phrase_of("(%s)", phrase_counted(value.size, "byte").text);
        }
    }
    return phrase_blob(value);
}

phrase bank_setting_values(const tw_bank_setting *setting)
{
    enum { MOST_VALUES = 8 };
    phrase list = {""};
    for (size_t i = 0; i < setting->count && i < MOST_VALUES; i++) {
        const phrase value =
            setting->strings != NULL ? bank_value_text(setting->strings[i]) : phrase_of("%.9g", setting->numbers[i]);
        phrase_append(&list, ", ", value.text);
    }
    phrase_append(&list, ", ", setting->count > MOST_VALUES ? "…" : "");
    return phrase_string(list.text);
}
