// Tables of strings, and the phoneme dictionaries that are made of them.
#include "bank/parser.h"

static bool take_string(tw_bytes *rest, tw_blob *string)
{
    const size_t size = tw_bytes_u32(*rest, 0);
    if (rest->size < 4 || size > rest->size - 4) {
        return false;
    }
    *string = tw_blob_of(tw_bytes_slice(*rest, 4, size));
    *rest = tw_bytes_from(*rest, 4 + size);
    return true;
}

bool tw_bank_read_table(tw_bank_parser *parser, tw_bytes *rest, const tw_blob **strings, size_t *count)
{
    *count = tw_bytes_u32(*rest, 0);
    if (rest->size < 4 || *count > rest->size / 4) {
        return false;
    }
    *rest = tw_bytes_from(*rest, 4);
    tw_blob *table = tw_bank_take_values(parser, *count, sizeof(tw_blob));
    bool fits = table != NULL;
    for (size_t i = 0; fits && i < *count; i++) {
        fits = take_string(rest, &table[i]);
    }
    *strings = table;
    return fits;
}

static bool read_dictionary(tw_bank_parser *parser, const tw_bank_record *record, tw_bank_dictionary *dictionary)
{
    tw_bytes rest = tw_bytes_of(record->payload);
    bool fits = tw_bank_allows_text(parser, rest.size) && take_string(&rest, &dictionary->name);
    for (size_t i = 0; fits && i < TW_DICTIONARY_TABLES; i++) {
        fits = tw_bank_read_table(parser, &rest, &dictionary->tables[i], &dictionary->lengths[i]);
    }
    const size_t *lengths = dictionary->lengths;
    if (!fits || rest.size > 0) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 13, record->offset,
                     "a dictionary's name and four tables do not fill its %zu bytes exactly", record->payload.size);
        return false;
    }
    if (lengths[TW_TABLE_CLASSES] != lengths[TW_TABLE_SYMBOLS] ||
        lengths[TW_TABLE_SHARED_NAMES] < lengths[TW_TABLE_SYMBOLS]) {
        tw_bank_find(parser, TW_ERR_INVALID, 13, record->offset,
                     "a dictionary of %zu symbols has %zu classes and %zu shared names; it needs one of each for each",
                     lengths[TW_TABLE_SYMBOLS], lengths[TW_TABLE_CLASSES], lengths[TW_TABLE_SHARED_NAMES]);
        return false;
    }
    return true;
}

void tw_bank_read_dictionaries(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    const tw_section *section = &bank->sections[TW_TREE_SECTION];
    size_t count = 0;
    for (size_t i = 0; i < section->view.record_count; i++) {
        count += tw_record_is(&section->records[i].view, "_psv");
    }
    tw_bank_allows(parser, count, TW_BANK_MAX_LIST, "dictionaries");
    bank->dictionaries = tw_bank_take(parser, count, sizeof(tw_bank_dictionary));
    tw_name *names = tw_bank_take(parser, count, sizeof(tw_name));
    for (size_t i = 0; bank->dictionaries != NULL && names != NULL && i < section->view.record_count; i++) {
        tw_record *record = &section->records[i];
        tw_bank_dictionary dictionary = {.record = i};
        if (tw_record_is(&record->view, "_psv") && read_dictionary(parser, &record->view, &dictionary)) {
            names[bank->dictionary_count] = (tw_name){.text = dictionary.name, .position = bank->dictionary_count};
            bank->dictionaries[bank->dictionary_count++] = dictionary;
            record->compared_apart = true;
        }
    }
    bank->dictionary_names = (tw_names){names, bank->dictionary_count};
    tw_names_sort(bank->dictionary_names);
}

const tw_bank_dictionary *tw_bank_dictionary_at(const tw_bank *bank, size_t index)
{
    return bank != NULL && index < bank->dictionary_count ? &bank->dictionaries[index] : NULL;
}
