#include "formats/metadata.h"

#include "base/numbers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum value_type { TYPE_UNKNOWN, TYPE_TEXT, TYPE_NUMBER, TYPE_DATE, TYPE_OBJECT } value_type;

static const struct {
    const char *key;
    value_type type;
} KNOWN[] = {
    {"name", TYPE_TEXT},
    {"modeled_by", TYPE_TEXT},
    {"gear_make", TYPE_TEXT},
    {"gear_model", TYPE_TEXT},
    {"gear_type", TYPE_TEXT},
    {"tone_type", TYPE_TEXT},
    {"loudness", TYPE_NUMBER},
    {"input_level_dbu", TYPE_NUMBER},
    {"output_level_dbu", TYPE_NUMBER},
    {"gain", TYPE_NUMBER},
    {"date", TYPE_DATE},
    {"training", TYPE_OBJECT},
};

static const struct {
    const char *key;
    char preceded_by;
    size_t digits, least, most;
} DATE_PARTS[] = {{"year", '\0', 4, 0, 9999}, {"month", '-', 2, 1, 12},  {"day", '-', 2, 1, 31},
                  {"hour", 'T', 2, 0, 23},    {"minute", ':', 2, 0, 59}, {"second", ':', 2, 0, 60}};

/// Readers keep these as floats.
static bool is_usable_number(const json_object *value)
{
    return tw_json_is_number(value) && isfinite((float)json_object_get_double(value));
}

double tw_metadata_number(const json_object *root, const char *key)
{
    const json_object *value = tw_json_member(tw_json_member(root, "metadata"), key);
    return is_usable_number(value) ? json_object_get_double(value) : (double)NAN;
}

tw_levels tw_metadata_levels(const json_object *root)
{
    return (tw_levels){tw_metadata_number(root, "loudness"), tw_metadata_number(root, "input_level_dbu"),
                       tw_metadata_number(root, "output_level_dbu")};
}

json_object *tw_metadata_object(bool *failed, json_object *root)
{
    json_object *metadata = tw_json_member(root, "metadata");
    return json_object_is_type(metadata, json_type_object)
               ? metadata
               : tw_json_put(failed, root, "metadata", json_object_new_object());
}

/// Returns false unless each part is a whole number or absent, and writes them all without a point.
static bool fix_date(bool *failed, json_object *date)
{
    bool usable = json_object_is_type(date, json_type_object);
    for (size_t i = 0; usable && i < TW_COUNT_OF(DATE_PARTS); i++) {
        const json_object *part = tw_json_member(date, DATE_PARTS[i].key);
        size_t number = 0;
        tw_error unused;
        usable = part == NULL || tw_json_to_size(part, 0, INT32_MAX, &number, &unused) == TW_OK;
        if (usable && part != NULL) {
            tw_json_put(failed, date, DATE_PARTS[i].key, tw_json_new_size(number));
        }
    }
    return usable;
}

static bool fix_type(bool *failed, json_object *value, value_type type)
{
    if (type == TYPE_NUMBER) {
        return is_usable_number(value);
    }
    if (type == TYPE_DATE) {
        return fix_date(failed, value);
    }
    return json_object_is_type(value, type == TYPE_TEXT ? json_type_string : json_type_object);
}

void tw_metadata_fix_types(bool *failed, json_object *root, const tw_warnings *warnings)
{
    static const char *const descriptions[] = {[TYPE_TEXT] = "text",
                                               [TYPE_NUMBER] = "a finite number",
                                               [TYPE_DATE] = "an object of whole numbers",
                                               [TYPE_OBJECT] = "an object"};
    json_object *metadata = tw_json_member(root, "metadata");
    if (metadata != NULL && !json_object_is_type(metadata, json_type_object)) {
        tw_warn(warnings, TW_NO_OFFSET, "metadata is not an object, and becomes null");
        tw_json_share(failed, root, "metadata", NULL);
        return;
    }
    for (size_t i = 0; i < TW_COUNT_OF(KNOWN); i++) {
        json_object *value = tw_json_member(metadata, KNOWN[i].key);
        if (value != NULL && !fix_type(failed, value, KNOWN[i].type)) {
            const char *text = tw_json_text(value);
            *failed = *failed || text == NULL;
            tw_warn(warnings, TW_NO_OFFSET, "metadata.%s is not %s, and becomes null; it was %.100s", KNOWN[i].key,
                    descriptions[KNOWN[i].type], text != NULL ? text : "");
            tw_json_share(failed, metadata, KNOWN[i].key, NULL);
        }
    }
}

/// Like parse_number(), this returns NULL if the text is not valid, or if it has set `*failed`.
static json_object *parse_date(bool *failed, const char *text)
{
    json_object *date = json_object_new_object();
    bool valid = true;
    for (size_t i = 0; valid && i < TW_COUNT_OF(DATE_PARTS); i++) {
        size_t number = 0;
        if (*text != '\0' || i < 3) { // The time may be left off.
            const bool separated = i == 0 || *text == DATE_PARTS[i].preceded_by;
            text += separated && i > 0;
            valid = separated && strspn(text, "0123456789") == DATE_PARTS[i].digits;
            number = valid ? strtoul(text, NULL, 10) : 0;
            valid = valid && number >= DATE_PARTS[i].least && number <= DATE_PARTS[i].most;
            text += valid ? DATE_PARTS[i].digits : 0;
        }
        tw_json_put(failed, date, DATE_PARTS[i].key, tw_json_new_size(number));
    }
    if (!valid || *text != '\0') {
        json_object_put(date);
        return NULL;
    }
    return date;
}

/// json-c parses it, because strtod() would follow the locale.
static json_object *parse_number(bool *failed, const char *text)
{
    const char *digits = text + (*text == '+' || *text == '-');
    const size_t whole = strspn(digits, "0123456789");
    const size_t fraction = digits[whole] == '.' ? 1 + strspn(digits + whole + 1, "0123456789") : 0;
    enum { MOST_EXACT_DIGITS = 18 }; // json-c cuts a longer integer to the largest that it can hold.
    if (whole == 0 || whole > MOST_EXACT_DIGITS || digits[whole + fraction] != '\0') {
        return NULL;
    }
    json_object *parsed = json_tokener_parse(text + (*text == '+'));
    const bool usable = is_usable_number(parsed);
    json_object *number = usable ? tw_json_new_double(json_object_get_double(parsed)) : NULL;
    *failed = *failed || parsed == NULL || (usable && number == NULL);
    json_object_put(parsed);
    return number;
}

static value_type type_of(const char *key)
{
    for (size_t i = 0; i < TW_COUNT_OF(KNOWN); i++) {
        if (strcmp(key, KNOWN[i].key) == 0) {
            return KNOWN[i].type;
        }
    }
    return TYPE_UNKNOWN;
}

static void warn_of_unknown_key(const char *key, bool removing, const tw_warnings *warnings)
{
    const char *effect = removing ? "there is none to remove" : "it is stored as text that players ignore";
    if (strchr(key, '.') != NULL) {
        tw_warn(warnings, TW_NO_OFFSET,
                "\"%.60s\" is taken as one key, since an edit cannot reach inside an object; %s", key, effect);
        return;
    }
    char known[160] = "";
    for (size_t i = 0; i < TW_COUNT_OF(KNOWN); i++) {
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i > 0 ? ", " : "", KNOWN[i].key);
    }
    tw_warn(warnings, TW_NO_OFFSET, "\"%.60s\" is not a known metadata key, so %s; the keys are %s", key, effect,
            known);
}

static tw_status set_key(bool *failed, json_object *root, const char *key, const char *text, tw_error *error)
{
    const value_type type = type_of(key);
    if (*text == '\0') {
        if (tw_json_member(root, "metadata") != NULL) {
            json_object_object_del(tw_json_member(root, "metadata"), key);
        }
        return TW_OK;
    }
    if (type == TYPE_OBJECT) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "%s can be removed, but not set", key);
    }
    json_object *value = NULL;
    if (type == TYPE_NUMBER || type == TYPE_DATE) {
        value = type == TYPE_NUMBER ? parse_number(failed, text) : parse_date(failed, text);
        if (value == NULL && !*failed) {
            return TW_FAIL(error, TW_ERR_ARGUMENT, "%s takes %s, not \"%.60s\"", key,
                           type == TYPE_NUMBER ? "a number such as -12.5" : "YYYY-MM-DD or YYYY-MM-DDTHH:MM:SS", text);
        }
    } else {
        value = json_object_new_string(text);
    }
    tw_json_put(failed, tw_metadata_object(failed, root), key, value);
    return TW_OK;
}

/// A submodel's level overrides its container's, so an edit must change both to take effect.
static tw_status set_in_every_submodel(bool *failed, json_object *root, const char *key, const char *text,
                                       tw_error *error)
{
    TW_TRY(set_key(failed, root, key, text, error));
    const char *architecture = json_object_get_string(tw_json_member(root, "architecture"));
    if (architecture == NULL || strcmp(architecture, tw_architecture_names[TW_CONTAINER]) != 0) {
        return TW_OK;
    }
    const json_object *sizes = tw_json_member(tw_json_member(root, "config"), "submodels");
    for (size_t i = 0; i < tw_json_length(sizes) && !*failed; i++) {
        TW_TRY(set_in_every_submodel(failed, tw_json_member(tw_json_item(sizes, i), "model"), key, text, error));
    }
    return TW_OK;
}

tw_status tw_metadata_set(bool *failed, json_object *root, const char *assignment, const tw_warnings *warnings,
                          tw_error *error)
{
    if (strchr(assignment, '=') == NULL || *assignment == '=') {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "a metadata edit is KEY=VALUE, not \"%.60s\"", assignment);
    }
    json_object *given = json_object_new_string(assignment);
    json_object *standard = tw_json_standard_copy(failed, given, assignment, warnings);
    char *key = standard != NULL ? strdup(json_object_get_string(standard)) : NULL;
    json_object_put(given);
    json_object_put(standard);
    if (key == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    const size_t key_length = strcspn(key, "=");
    key[key_length] = '\0';
    const char *text = key + key_length + 1;
    const value_type type = type_of(key);
    // Do not warn of a possible misspelling if the model already has this key.
    const bool is_new = !json_object_object_get_ex(tw_json_member(root, "metadata"), key, NULL);
    const tw_status status = (type == TYPE_NUMBER ? set_in_every_submodel : set_key)(failed, root, key, text, error);
    if (status == TW_OK && type == TYPE_UNKNOWN && is_new) {
        warn_of_unknown_key(key, *text == '\0', warnings);
    }
    free(key);
    return status;
}
