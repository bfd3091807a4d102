// Usage: make_seeds FOLDER. Writes each target's first inputs into FOLDER/TARGET, from the tests' own generators.
#include "base/numbers.h"
#include "fuzz/bank_checks.h"
#include "fuzz/contracts.h"
#include "fuzz/model_repair.h"
#include "fuzz/state_input.h"
#include "rig_file/version_1.h"
#include "support/bank_writer.h"
#include "support/namb_writer.h"
#include "support/random_model.h"
#include "support/stock_models.h"
#include "support/tiny_models.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

enum { MODELS_OF_EACH_KIND = 6, MOST_SEED_WEIGHTS = 500 };

static void save(const char *target, written seed)
{
    static unsigned count;
    char path[64];
    mkdir(target, 0777);
    snprintf(path, sizeof path, "%s/%03u", target, count++);
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(seed.data, 1, seed.size, file) == seed.size && fclose(file) == 0);
    free(seed.data);
}

static written from_quoted(const char *quoted)
{
    return (written){(uint8_t *)unquote(quoted), strlen(quoted)};
}

/// Has no data if the format cannot hold the model.
static written encode(const tw_model *model, tw_format format, bool packed)
{
    tw_write_options options = options_for(format, NULL);
    options.packed = packed;
    options.layout = TW_LAYOUT_AUTO;
    written file = {0};
    tw_model_write(model, &options, collect_bytes, &file, NULL);
    return file;
}

/// The harness puts weights back, so a seed is quicker without them.
static json_object *without_weights(json_object *value)
{
    json_object_iter member;
    if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreachC (value, member) {
            without_weights(member.val);
        }
        if (json_object_object_get(value, "weights") != NULL) {
            json_object_object_add(value, "weights", json_object_new_array());
        }
    }
    for (size_t i = 0; json_object_is_type(value, json_type_array) && i < json_object_array_length(value); i++) {
        without_weights(json_object_array_get_idx(value, i));
    }
    return value;
}

static void save_model(json_object *json, size_t number)
{
    tw_model *model = load_json(json);
    const written tone3000 = encode(model, TW_FORMAT_TONE3000, false);
    if (tone3000.data != NULL) {
        save("tone3000", tone3000);
    }
    save("namb", encode(model, TW_FORMAT_NAMB, true));
    tw_model_free(model);

    const char *text = json_object_to_json_string_ext(without_weights(json), JSON_C_TO_STRING_PLAIN);
    save("nam", copy_of(bytes_of_text(text)));
    const int version = number % 4 == 0 ? 1 : 2;
    const namb_file namb = namb_from_parts(version, (int)(number % 4) % 3, text, 1, &(float){1}, 1);
    save("namb", (written){namb.bytes, namb.size});
}

static void save_stripped_model(void)
{
    json_object *json = stripped_stock_model();
    const namb_file namb = namb_from_model(2, 0, json, 1);
    save("namb", (written){namb.bytes, namb.size});
    json_object_put(json);
}

static void save_pedal_model(void)
{
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        json_object *json = stock_model(shape, 1);
        tw_model *model = load_json(json);
        const written file = encode(model, TW_FORMAT_PEDAL_A2, false);
        if (file.data != NULL) {
            save("tone3000", file);
        }
        tw_model_free(model);
        json_object_put(json);
    }
}

static void save_models(void)
{
    save_pedal_model();
    for (random_kind kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        for (size_t seed = 0, count = 0; count < MODELS_OF_EACH_KIND; seed++) {
            json_object *json = random_model(kind, seed);
            if (count % 3 > 0) {
                json_object_object_del(json, "sample_rate"); // An LSTM is then ready at once.
            }
            tw_model *model = NULL;
            tw_model_info info = TW_MODEL_INFO_INIT;
            const char *text = json_object_to_json_string(json);
            if (tw_model_load_memory(text, strlen(text), NULL, &model, NULL) == TW_OK &&
                tw_model_get_info(model, &info, NULL) == TW_OK && info.weight_count <= MOST_SEED_WEIGHTS) {
                save_model(json, count++);
            }
            tw_model_free(model);
            json_object_put(json);
        }
    }
    save("nam", from_quoted("\xEF\xBB\xBF" FILTER(",'metadata':{'name':'<xmp>','loudness':-9,'gain':NaN}")));
    save("nam", from_quoted(WAVENET(",'kernel_size':64,'dilations':[1048576]")));
    save("nam", from_quoted(FILTER(",'config':{'receptive_field':4500,'bias':true}")));
    save("nam", from_quoted(NEST(NEST(WAVENET(SLIMMABLE("[1]"))))));
}

/// Without this repair the model targets would still run, but seldom get past loading.
static void check_that_weights_are_fitted(void)
{
    written file = from_quoted(NEST(FILTER(",'weights':[]")));
    tw_model *model = NULL;
    tw_error error;
    REQUIRE(tw_model_load_memory(file.data, file.size, NULL, &model, &error) != TW_OK && fit_weights(&file, &error));
    require_ok(tw_model_load_memory(file.data, file.size, NULL, &model, &error), &error);
    tw_model_free(model);
    free(file.data);
}

/// Puts the two records of ZIP64 before the last one, which libzip does only for archives of 4 GiB.
static written as_zip64(tw_bytes zip)
{
    enum { END_SIZE = 22, RECORD_SIZE = 56, LOCATOR_SIZE = 20 };
    const size_t end = zip.size - END_SIZE;
    uint8_t bytes[RECORD_SIZE + LOCATOR_SIZE] = {
        'P', 'K', 6, 6, RECORD_SIZE - 12, [RECORD_SIZE] = 'P', 'K', 6, 7, [RECORD_SIZE + 16] = 1};
    const written records = {bytes, sizeof bytes};
    put_u32(records, 24, tw_bytes_u16(zip, end + 8));
    put_u32(records, 32, tw_bytes_u16(zip, end + 10));
    put_u32(records, 40, tw_bytes_u32(zip, end + 12));
    put_u32(records, 48, tw_bytes_u32(zip, end + 16));
    put_u32(records, RECORD_SIZE + 8, end);
    written longer = copy_of(zip);
    splice(&longer, end, 0, bytes_of(records));
    tw_bank *bank = NULL;
    tw_error error;
    require_ok(tw_bank_open_memory(longer.data, longer.size, NULL, &bank, &error), &error);
    tw_bank_close(bank);
    return longer;
}

static void save_package(const built_bank *bank, int32_t method, bool prefixed)
{
    const built_bank built = build_package(bank->data, bank->size, "a/Voice.nofs", method, prefixed);
    const written package = {built.data, built.size};
    if (!prefixed) {
        save("package", as_zip64(bytes_of(package)));
    }
    save("package", package);
}

static void save_bank(bank_recipe recipe, bool packaged_too)
{
    built_bank bank = build_bank(recipe);
    save("bank", copy_of((tw_bytes){bank.data, bank.size}));
    for (unsigned variant = 0; packaged_too && variant < 4; variant++) {
        save_package(&bank, variant < 2 ? ZIP_CM_STORE : ZIP_CM_DEFLATE, variant % 2 == 1);
    }
    free_bank(&bank);
}

static void save_banks(void)
{
    bank_recipe recipe = default_bank_recipe();
    for (; recipe.quirk <= QUIRK_LATE_PITCH; recipe.quirk++) {
        save_bank(recipe, recipe.quirk == QUIRK_NONE);
    }
    recipe = default_bank_recipe();
    recipe.name = "</script><xmp>";
    recipe.styles = (const char *const[]){"<xmp>", "\xC3\xA9\"", NULL};
    recipe.language_count = 1;
    recipe.voice_seed++;
    save_bank(recipe, false);
    recipe.parametric = true;
    save_bank(recipe, true);

    written voice = {0};
    REQUIRE(tw_bank_write_voice(usual_bank(), collect_bytes, &voice, NULL) == TW_OK);
    save("voice", voice);
    save("voice", from_quoted("{'f0_style':'0000803F','styles':[{'name':'Soft','data':'00000000','extra':0.5}]}"));
}

static void add_entry(written *state, const char *letters, const void *value, size_t size)
{
    collect_bytes(state, letters, 2);
    collect_bytes(state, value, size);
    collect_bytes(state, STATE_SEPARATOR, strlen(STATE_SEPARATOR));
}

static void save_state(const char *quoted, tw_format format)
{
    tw_model *model = NULL;
    REQUIRE(load_quoted(quoted, NULL, &model, NULL) == TW_OK);
    const written file = encode(model, format, format == TW_FORMAT_NAMB);
    written state = {0};
    add_entry(&state, "vi", &(int32_t){1}, 4);
    add_entry(&state, "M#", file.data, file.size);
    add_entry(&state, "m/", "a.nam", 6);
    add_entry(&state, "qf", &(float){0.5F}, 4);
    save("state", copy_of(bytes_of(state)));
    add_entry(&state, "P#", file.data, file.size);
    add_entry(&state, "n?", &(int32_t){1}, 4);
    add_entry(&state, "oi", &(int32_t){format == TW_FORMAT_NAMB ? 2 : 1}, 4);
    add_entry(&state, "C#", (const float[]){1, -0.5F, 0.25F}, 12);
    add_entry(&state, "ri", &(int32_t){format == TW_FORMAT_NAMB ? 44100 : 48000}, 4);
    save("state", state);
    free(file.data);
    tw_model_free(model);
}

static void save_states(void)
{
    save_state(NEST(WAVENET("")), TW_FORMAT_NAMB);
    save_state(WAVENET(""), TW_FORMAT_TONE3000);
    save_state(FILTER(",'sample_rate':44100,'metadata':{'loudness':-9}"), TW_FORMAT_NAM);
    written paths_alone = {0};
    add_entry(&paths_alone, "m/", "a.nam", 6);
    add_entry(&paths_alone, "p/", "b.nam", 6);
    add_entry(&paths_alone, "c/", "c.wav", 6);
    save("state", paths_alone);
    static const char rig[] = "{\"tonewright_rig\":1,\"parameters\":{\"bass\":7,\"b.pan\":1}}";
    written with_rig = {0};
    add_entry(&with_rig, "R#", rig, strlen(rig));
    add_entry(&with_rig, "A#", (const double[]){0, 2}, 16);
    add_entry(&with_rig, "x/", "a.nam", 6);
    save("state", with_rig);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2 && chdir(argv[1]) == 0);
    check_that_weights_are_fitted();
    save_models();
    save_stripped_model();
    save_banks();
    save_states();
    save("rig", from_quoted(RIG_BY_PATH));
    save("rig", from_quoted(RIG_EMBEDDED));
    static const char *const edits[] = {"name=\xC3\xA9\ntraining=", "loudness=-12.5", "input_level_dbu=+3",
                                        "date=2020-01-31T23:59:60", "date=1999-12-01\nmine=a=b"};
    for (size_t i = 0; i < TW_COUNT_OF(edits); i++) {
        save("metadata", from_quoted(edits[i]));
    }
    return 0;
}
