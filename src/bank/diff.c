// Compares two banks. Whatever has a name is matched by it, and the other records in order, so that one more style or
// language does not make all that follows differ.
#include "bank/bank.h"

#include <math.h>

typedef struct comparison {
    const tw_bank *banks[2];
    tw_bank_difference_fn function;
    void *context;
} comparison;

static void report(const comparison *both, tw_bank_difference difference)
{
    if (difference.change != TW_CHANGE_VOICE) {
        difference.distance = difference.cosine = (double)NAN;
    }
    both->function(both->context, &difference);
}

static bool same_blob(tw_blob a, tw_blob b)
{
    return (a.data == NULL) == (b.data == NULL) && tw_blob_compare(a, b) == 0;
}

static bool is_compared_apart(const tw_bank *bank, const tw_bank_property *property)
{
    bool apart = property->superseded || tw_blob_is(property->key, TW_SETTINGS_KEY);
    for (size_t i = 0; i < TW_SECTIONS; i++) {
        apart = apart || bank->sections[i].property == property;
    }
    return apart;
}

// The next four functions each run once for each bank. The second run adds only the items that the first bank lacks.

static void compare_properties(const comparison *both, size_t side)
{
    const tw_bank *bank = both->banks[side];
    for (size_t i = 0; i < bank->property_count; i++) {
        const tw_bank_property *own = &bank->properties[i];
        const tw_bank_property *other = tw_bank_find_property(both->banks[!side], own->key);
        tw_blob values[2];
        values[side] = own->value;
        values[!side] = other != NULL ? other->value : (tw_blob){0};
        if (!is_compared_apart(bank, own) && (side == 0 || other == NULL) && !same_blob(values[0], values[1])) {
            report(both, (tw_bank_difference){
                             .change = TW_CHANGE_PROPERTY, .name = own->key, .a = values[0], .b = values[1]});
        }
    }
}

static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool same_setting(const tw_bank_setting *a, const tw_bank_setting *b)
{
    bool same = a->type == b->type && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->type == TW_SETTING_STRING ? same_blob(a->strings[i], b->strings[i])
                                            : same_bits(&a->numbers[i], &b->numbers[i], sizeof(double));
    }
    return same;
}

static void compare_settings(const comparison *both, size_t side)
{
    const tw_bank *bank = both->banks[side];
    for (size_t i = 0; i < bank->setting_count; i++) {
        const tw_bank_setting *own = &bank->settings[i];
        const size_t match = tw_names_match(bank->setting_names, (tw_name){.text = own->name, .position = i},
                                            both->banks[!side]->setting_names);
        const tw_bank_setting *other = tw_bank_setting_at(both->banks[!side], match);
        if (other == NULL || (side == 0 && !same_setting(own, other))) {
            report(both, (tw_bank_difference){.change = TW_CHANGE_SETTING,
                                              .name = own->name,
                                              .setting_a = side == 0 ? own : NULL,
                                              .setting_b = side == 0 ? other : own});
        }
    }
}

static void measure(const tw_voice_array *a, const tw_voice_array *b, tw_bank_difference *difference)
{
    double apart = 0;
    double product = 0;
    double squares[2] = {0, 0};
    for (size_t i = 0; i < a->count; i++) {
        const double x = (double)a->values[i];
        const double y = (double)b->values[i];
        apart += (x - y) * (x - y);
        product += x * y;
        squares[0] += x * x;
        squares[1] += y * y;
    }
    difference->distance = sqrt(apart);
    difference->cosine = product / sqrt(squares[0] * squares[1]);
}

static void compare_voices(const comparison *both, size_t side)
{
    const tw_voice *voice = &both->banks[side]->voice;
    for (size_t i = 0; i < voice->count; i++) {
        const tw_voice_array *own = &voice->arrays[i].view;
        const tw_array *match = tw_voice_counterpart(voice, i, &both->banks[!side]->voice);
        const tw_voice_array *other = match != NULL ? &match->view : NULL;
        tw_bank_difference difference = {.change = TW_CHANGE_VOICE,
                                         .name = own->name,
                                         .array_a = side == 0 ? own : NULL,
                                         .array_b = side == 0 ? other : own,
                                         .distance = (double)NAN,
                                         .cosine = (double)NAN};
        const bool comparable = other != NULL && other->count == own->count;
        if (comparable) {
            measure(own, other, &difference);
        }
        const bool same = comparable && same_bits(own->values, other->values, own->count * sizeof(float)) &&
                          same_bits(&own->scalar, &other->scalar, sizeof(float));
        if (other == NULL || (side == 0 && !same)) {
            report(both, difference);
        }
    }
}

static tw_blob dictionary_payload(const tw_bank *bank, size_t position)
{
    return position != TW_NO_POSITION
               ? bank->sections[TW_TREE_SECTION].records[bank->dictionaries[position].record].view.payload
               : (tw_blob){0};
}

static void compare_dictionaries(const comparison *both, size_t side)
{
    const tw_bank *bank = both->banks[side];
    const tw_bank *other = both->banks[!side];
    for (size_t i = 0; i < bank->dictionary_count; i++) {
        const tw_name name = {.text = bank->dictionaries[i].name, .position = i};
        tw_blob payloads[2];
        payloads[side] = dictionary_payload(bank, i);
        payloads[!side] =
            dictionary_payload(other, tw_names_match(bank->dictionary_names, name, other->dictionary_names));
        if ((side == 0 || payloads[0].data == NULL) && !same_blob(payloads[0], payloads[1])) {
            report(both, (tw_bank_difference){
                             .change = TW_CHANGE_DICTIONARY, .name = name.text, .a = payloads[0], .b = payloads[1]});
        }
    }
}

/// Returns false if the payloads are the same, or are compared elsewhere.
static bool classify(const tw_record *first, const tw_record *second, tw_bank_change *change)
{
    if (first->compared_apart && second->compared_apart) {
        return false;
    }
    const tw_bank_record *a = &first->view;
    const tw_bank_record *b = &second->view;
    const bool same_name = strcmp(a->name, b->name) == 0;
    *change =
        same_name && a->kind != TW_RECORD_OTHER && b->kind != TW_RECORD_OTHER ? TW_CHANGE_TENSOR : TW_CHANGE_RECORD;
    if (!same_name || a->kind != TW_RECORD_QUANTISED || b->kind != TW_RECORD_QUANTISED) {
        return !same_name || !same_blob(a->payload, b->payload);
    }
    const tw_blob after_v4[] = {{a->payload.data + 8, a->payload.size - 8}, {b->payload.data + 8, b->payload.size - 8}};
    if (!same_blob(after_v4[0], after_v4[1])) {
        return true;
    }
    *change = TW_CHANGE_V4;
    return a->v4 != b->v4;
}

static const tw_record *next_record(const tw_section *section, bool by_position, size_t *index)
{
    if (section->records == NULL) {
        return NULL;
    }
    while (!by_position && *index < section->view.record_count && section->records[*index].compared_apart) {
        ++*index;
    }
    return *index < section->view.record_count ? &section->records[*index] : NULL;
}

static void compare_section(const comparison *both, size_t number)
{
    const tw_section *first = &both->banks[0]->sections[number];
    const tw_section *second = &both->banks[1]->sections[number];
    const uint32_t form = first->view.form;
    if (form != second->view.form || (form != TW_SECTION_READABLE && form != TW_SECTION_SCRAMBLED)) {
        if (!same_blob(first->view.value, second->view.value)) {
            report(both, (tw_bank_difference){.change = TW_CHANGE_SECTION,
                                              .a = first->view.value,
                                              .b = second->view.value,
                                              .section = number});
        }
        return;
    }
    // The pitch record's position is a guess. Skipping a different record in each bank would misalign those between.
    const bool by_position = number == 0;
    for (size_t i = 0, j = 0;; i++, j++) {
        const tw_record *a = next_record(first, by_position, &i);
        const tw_record *b = next_record(second, by_position, &j);
        if (a == NULL && b == NULL) {
            return;
        }
        tw_bank_difference difference = {.change = TW_CHANGE_RECORD,
                                         .record_a = a != NULL ? &a->view : NULL,
                                         .record_b = b != NULL ? &b->view : NULL,
                                         .section = number,
                                         .record = a != NULL ? i : j};
        if (a == NULL || b == NULL || classify(a, b, &difference.change)) {
            report(both, difference);
        }
    }
}

static void compare_scrambled_words(const comparison *both, size_t number)
{
    const tw_section *first = &both->banks[0]->sections[number];
    const tw_section *second = &both->banks[1]->sections[number];
    const bool scrambled = first->view.form == TW_SECTION_SCRAMBLED && second->view.form == TW_SECTION_SCRAMBLED;
    for (size_t i = 0; scrambled && i < first->view.record_count && i < second->view.record_count; i++) {
        const tw_bank_record *a = &first->records[i].view;
        const tw_bank_record *b = &second->records[i].view;
        if (!same_bits(both->banks[0]->file.data + a->offset + 4, both->banks[1]->file.data + b->offset + 4, 12)) {
            report(both,
                   (tw_bank_difference){
                       .change = TW_CHANGE_SCRAMBLED, .record_a = a, .record_b = b, .section = number, .record = i});
        }
    }
}

void tw_bank_diff(const tw_bank *a, const tw_bank *b, tw_bank_difference_fn on_difference, void *context)
{
    static void (*const by_name[])(const comparison *, size_t) = {compare_properties, compare_settings, compare_voices,
                                                                  compare_dictionaries};
    if (a == NULL || b == NULL || on_difference == NULL) {
        return;
    }
    const comparison both = {{a, b}, on_difference, context};
    for (size_t i = 0; i < sizeof by_name / sizeof by_name[0]; i++) {
        by_name[i](&both, 0);
        by_name[i](&both, 1);
    }
    for (size_t number = 0; number < TW_SECTIONS; number++) {
        compare_section(&both, number);
        compare_scrambled_words(&both, number);
    }
}
