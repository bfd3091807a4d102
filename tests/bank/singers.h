// Two banks that share a backbone, and the JSON of their voices.
#ifndef TESTS_BANK_SINGERS_H
#define TESTS_BANK_SINGERS_H

#include "bank/opening.h"

enum { MAX_HEX = 1025 };

typedef struct singer {
    built_bank built;
    tw_bank *bank;
} singer;

/// Every test starts with these. The donor has the target's backbone, with its records elsewhere, and the same styles
/// in the other order.
static singer target, donor;

static inline void dismiss(singer *who)
{
    tw_bank_close(who->bank);
    free_bank(&who->built);
    who->bank = NULL;
}

static inline void replace(singer *who, built_bank built)
{
    dismiss(who);
    *who = (singer){built, open_built(&built)};
}

static inline bank_recipe donor_recipe(void)
{
    static const char *const STYLES[] = {"Power", "Soft", NULL};
    bank_recipe recipe = default_bank_recipe();
    recipe.name = "Donor";
    recipe.voice_seed = 2;
    recipe.vocoder_seed = 2;
    recipe.styles = STYLES;
    recipe.language_count = 3;
    recipe.extra_records = 5;
    return recipe;
}

static inline int set_up(void **state)
{
    (void)state;
    replace(&target, build_bank(default_bank_recipe()));
    replace(&donor, build_bank(donor_recipe()));
    return 0;
}

static inline int tear_down(void **state)
{
    (void)state;
    dismiss(&target);
    dismiss(&donor);
    return 0;
}

#define WITH_TWO_SINGERS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static inline json_object *json_of(const tw_bank *bank)
{
    written text = {0};
    assert_int_equal(tw_bank_write_voice(bank, collect_bytes, &text, NULL), TW_OK);
    json_object *json = parse_standard_json(text.data, text.size);
    free(text.data);
    return json;
}

static inline json_object *style_named(json_object *json, const char *name)
{
    json_object *styles = member(json, "styles");
    for (size_t i = 0; i < json_object_array_length(styles); i++) {
        if (strcmp(text_member(json_object_array_get_idx(styles, i), "name"), name) == 0) {
            return json_object_array_get_idx(styles, i);
        }
    }
    fail_msg("There is no style %s", name);
    return NULL;
}

/// The result lasts until the next call.
static inline const char *donor_hex(size_t offset, size_t count, bool upper_case)
{
    static char hex[MAX_HEX];
    spell_hex(donor.built.data + offset, 4 * count, upper_case, hex);
    return hex;
}

static inline void set_text(json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, json_object_new_string(text));
}

/// Releases `json`.
static inline tw_status load(json_object *json, tw_voice **voice)
{
    const char *text = json_object_to_json_string(json);
    const tw_status status = tw_voice_load_memory(text, strlen(text), voice, NULL);
    assert_int_equal(*voice != NULL, status == TW_OK);
    json_object_put(json);
    return status;
}

static inline tw_voice *loaded(json_object *json)
{
    tw_voice *voice = NULL;
    assert_int_equal(load(json, &voice), TW_OK);
    return voice;
}

#endif
