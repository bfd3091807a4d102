#include "fuzz/json_mutator.h"

#include "base/numbers.h"
#include "support/random_model.h"
#include "support/tiny_models.h"

#include <json_visit.h>

/// What no random model has: the edges of types and limits, and the rarer members of models and voices.
static const char ODDITIES[] =
    "{'edges':[null,true,false,0,-0.0,-1,0.5,1e-45,1e-320,3e38,1e39,1e999,NaN,-Infinity,255,256,512,513,1024,1025,"
    "65535,65536,1048576,4194304,4294967296,18446744073709551615,-9223372036854775808,48000.0,1.,01,[],{},[[]],'',"
    "'\\u0000','a\\u0000b','\\ud800','\\u001b[m','\xE9','</script><xmp>'],"
    "'rates':[{'sample_rate':1},{'sample_rate':-1},{'sample_rate':7999.5},{'sample_rate':44100.000001},"
    "{'sample_rate':1000000},{'sample_rate':100},{'sample_rate':4000}],"
    "'strangers':{'in_shape':[],'layers':[],'secondary_activation':['Tanh']},"
    "'versions':[{'version':'0.7.1'},{'version':'0.7.300'},{'version':'00.05.0'}],'implementation':'FFT',"
    "'metadata':{'name':'<xmp>','modeled_by':'\\\"','gear_make':'&','gear_model':'\xC3\xA9','gear_type':'amp',"
    "'tone_type':'clean','loudness':-3e38,'gain':0.5,'input_level_dbu':18.3,'output_level_dbu':-6,"
    "'date':{'year':2020,'month':1,'day':2,'hour':3,'minute':4,'second':5.0},'training':{'validation_esr':NaN}},"
    "'styles':[{'name':'(base)','data':'0000807F','extra':1},{'name':'(default)','extra':'0000C07F'}],"
    "'f0_style':'00000080','duration_style':'ffff7f7f','backbone_sha256':''}";

/// A member of an object, or an item of a list.
typedef struct place {
    json_object *parent, *value;
    const char *key;
    size_t index;
} place;

typedef struct search {
    rng *random;
    const char *key; ///< NULL for any place.
    size_t seen;
    place chosen;
} search;

/// Gives each place the same chance, but counts only the start of a long list.
// NOLINTNEXTLINE(readability-non-const-parameter): json-c fixes the signature.
static int consider(json_object *value, int flags, json_object *parent, const char *key, size_t *index, void *context)
{
    search *looking = context;
    const bool suits = looking->key == NULL || (key != NULL && strcmp(key, looking->key) == 0);
    if (suits && flags != JSON_C_VISIT_SECOND && parent != NULL &&
        rng_between(looking->random, 0, looking->seen++) == 0) {
        looking->chosen = (place){parent, value, key, index != NULL ? *index : 0};
    }
    const bool enough = index != NULL && *index > 2 && json_object_is_type(value, json_type_double) &&
                        json_object_array_length(parent) > 48;
    return enough ? JSON_C_VISIT_RETURN_POP : JSON_C_VISIT_RETURN_CONTINUE;
}

static place choose_place(json_object *root, const char *key, rng *random)
{
    search looking = {.random = random, .key = key};
    json_c_visit(root, 0, consider, &looking);
    return looking.chosen;
}

static json_object *copy_value(json_object *value)
{
    json_object *copy = NULL;
    json_object_deep_copy(value, &copy, NULL);
    return copy;
}

static void put(place at, json_object *value)
{
    if (json_object_is_type(at.parent, json_type_object)) {
        json_object_object_add(at.parent, at.key != NULL ? at.key : "unknown", value);
    } else {
        json_object_array_put_idx(at.parent, at.index, value);
    }
}

/// fit_weights() puts them back.
// NOLINTNEXTLINE(readability-non-const-parameter): json-c fixes the signature.
static int drop_weights(json_object *value, int flags, json_object *parent, const char *key, size_t *index,
                        void *context)
{
    (void)flags, (void)parent, (void)index, (void)context;
    if (key != NULL && strcmp(key, "weights") == 0) {
        json_object_array_del_idx(value, 0, json_object_array_length(value));
    }
    return JSON_C_VISIT_RETURN_CONTINUE;
}

/// Returns a document to take values from, which it keeps.
static json_object *choose_donor(rng *random)
{
    static json_object *donors[1 + 6 * RANDOM_KIND_COUNT];
    const size_t index = rng_chance(random, 0.4) ? 0 : rng_between(random, 1, TW_COUNT_OF(donors) - 1);
    if (donors[index] == NULL && index == 0) {
        char *text = unquote(ODDITIES);
        donors[index] = json_tokener_parse(text);
        free(text);
    } else if (donors[index] == NULL) {
        donors[index] = random_model((random_kind)(index % RANDOM_KIND_COUNT), index);
        json_c_visit(donors[index], 0, drop_weights, NULL);
    }
    REQUIRE(donors[index] != NULL);
    return donors[index];
}

/// Puts a donor's member beside one that it has for a neighbour there, where it is likely to mean something.
static void graft(json_object *root, json_object *donor, place fallback, rng *random)
{
    const place gift = choose_place(donor, NULL, random);
    const place neighbour = choose_place(gift.parent, NULL, random);
    place at = choose_place(root, neighbour.key, random);
    at = at.parent != NULL ? at : fallback;
    at.key = gift.key;
    put(at, copy_value(gift.value));
}

static json_object *vary(json_object *value, rng *random)
{
    if (json_object_is_type(value, json_type_boolean)) {
        return json_object_new_boolean(!json_object_get_boolean(value));
    }
    if (json_object_is_type(value, json_type_string)) {
        const written text = mutate_bytes(bytes_of_text(json_object_get_string(value)));
        json_object *string = json_object_new_string_len((const char *)text.data, (int)text.size);
        free(text.data);
        return string;
    }
    if (json_object_is_type(value, json_type_double)) {
        return json_object_new_double(json_object_get_double(value) * rng_uniform(random, -2, 2));
    }
    return json_object_new_uint64(rng_between(random, 1, (size_t)2 << rng_between(random, 0, 7)));
}

static void remove_place(place at)
{
    if (at.key != NULL) {
        json_object_object_del(at.parent, at.key);
    } else {
        json_object_array_del_idx(at.parent, at.index, 1);
    }
}

/// Repeats a list's item, or turns a member into a list.
static void repeat(place at)
{
    json_object *list = at.key != NULL ? json_object_new_array() : at.parent;
    json_object_array_add(list, copy_value(at.value));
    if (at.key != NULL) {
        put(at, list);
    }
}

static void change(json_object *root, place at, rng *random)
{
    json_object *donor = rng_chance(random, 0.2) ? root : choose_donor(random);
    const size_t roll = rng_between(random, 0, 9);
    if (roll < 3) {
        put(at, vary(at.value, random));
    } else if (roll < 5) {
        graft(root, donor, at, random);
    } else if (roll < 7) {
        const place namesake = choose_place(donor, at.key, random);
        put(at, copy_value((namesake.parent != NULL ? namesake : choose_place(donor, NULL, random)).value));
    } else if (roll == 7) {
        put(at, copy_value(choose_place(donor, NULL, random).value));
    } else {
        (roll == 8 ? remove_place : repeat)(at);
    }
}

/// Makes the document a submodel, or a condition model.
static json_object *wrap(json_object *root, rng *random)
{
    const bool contained = rng_chance(random, 0.5);
    char *text = unquote(contained ? NEST("{}") : WAVENET(""));
    json_object *outer = json_tokener_parse(text);
    free(text);
    REQUIRE(json_pointer_set(&outer, contained ? "/config/submodels/0/model" : "/config/condition_dsp", root) == 0);
    return outer;
}

written mutate_json(tw_bytes text, rng *random)
{
    const written terminated = copy_of(text);
    json_object *root = rng_chance(random, 0.85) ? json_tokener_parse((const char *)terminated.data) : NULL;
    free(terminated.data);
    const place at = choose_place(root, NULL, random);
    if (at.parent != NULL && rng_chance(random, 0.02)) {
        root = wrap(root, random);
    } else if (at.parent != NULL) {
        change(root, at, random);
    }
    const written mutant = at.parent != NULL
                               ? copy_of(bytes_of_text(json_object_to_json_string_ext(root, JSON_C_TO_STRING_PLAIN)))
                               : mutate_bytes(text);
    json_object_put(root);
    return mutant;
}
