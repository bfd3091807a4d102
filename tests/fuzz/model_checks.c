#include "fuzz/model_checks.h"

#include "base/numbers.h"
#include "fuzz/contracts.h"
#include "fuzz/model_playing.h"

#include <math.h>

static tw_model_info check_info(const tw_model *model)
{
    tw_model_info info = TW_MODEL_INFO_INIT;
    REQUIRE(tw_model_get_info(model, &info, NULL) == TW_OK);
    REQUIRE(info.version != NULL && info.architecture != NULL && info.nested_weight_count <= info.weight_count);
    REQUIRE(!isinf(info.loudness) && !isinf(info.input_level_dbu) && !isinf(info.output_level_dbu));
    REQUIRE(tw_model_sample_rate(model) >= 0 && isfinite(tw_model_sample_rate(model)));
    const char *const texts[] = {info.version,    info.name,      info.modeled_by, info.gear_make,
                                 info.gear_model, info.gear_type, info.tone_type};
    for (size_t i = 0; i < TW_COUNT_OF(texts); i++) {
        REQUIRE(texts[i] == NULL || is_utf8(bytes_of_text(texts[i])));
    }
    if (strcmp(info.metadata_json, "null") != 0) {
        REQUIRE(info.metadata_json[0] == '{');
        json_object_put(require_json(bytes_of_text(info.metadata_json)));
    }
    return info;
}

/// Returns the lowest quality of one of the sizes.
static double check_sizes(const tw_model *model, const tw_model_info *info)
{
    double chosen = 0;
    tw_size_info size = TW_SIZE_INFO_INIT;
    for (size_t seen = 0; size.next_quality <= 1; seen++) {
        const double quality = size.next_quality;
        chosen = rng_between(&dice, 0, seen) == 0 ? quality : chosen;
        tw_error error;
        const tw_status status = tw_model_get_size(model, quality, &size, &error);
        if (status == TW_OK) {
            REQUIRE(size.weight_count > 0 && size.weight_count <= info->weight_count && strlen(size.shape) > 0);
        } else {
            check_refusal(status, &error);
        }
        REQUIRE(size.next_quality > quality);
    }
    return chosen;
}

static void check_export(const tw_model *model, const tw_model_info *info)
{
    written file = {0};
    tw_error error;
    require_ok(tw_model_export(model, collect_bytes, &file, &error), &error);
    REQUIRE(check_safetensors(bytes_of(file)) == info->weight_count * sizeof(float));
    free(file.data);
}

static void check_same_meaning(const tw_model *a, const tw_model *b, bool metadata_too)
{
    const differences found = differences_between(a, b);
    if (found.of_kind[TW_DIFFERENCE_CONFIG] + found.of_kind[TW_DIFFERENCE_TENSOR] > 0 ||
        (metadata_too && found.of_kind[TW_DIFFERENCE_METADATA] > 0)) {
        give_up(__FILE__, __LINE__, found.listing);
    }
}

static bool same_level(double a, double b)
{
    return (float)a == (float)b || (isnan(a) && isnan(b));
}

/// Every format holds these.
static void check_same_facts(const tw_model *a, const tw_model *b)
{
    const tw_model_info first = check_info(a);
    const tw_model_info second = check_info(b);
    REQUIRE(first.weight_count == second.weight_count && tw_model_sample_rate(a) == tw_model_sample_rate(b));
    REQUIRE(same_level(first.loudness, second.loudness) && same_level(first.input_level_dbu, second.input_level_dbu) &&
            same_level(first.output_level_dbu, second.output_level_dbu));
}

static tw_write_options choose_format(double quality, hearing *heard)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = (tw_format)rng_between(&dice, TW_FORMAT_NAMB, TW_FORMAT_NAM);
    if (options.format == TW_FORMAT_NAMB) {
        options.packed = rng_chance(&dice, 0.3);
        options.layout = rng_chance(&dice, 0.7) ? TW_LAYOUT_AUTO : (tw_layout)rng_between(&dice, 0, 2);
    }
    options.quality = rng_chance(&dice, 0.25) ? quality : TW_ALL_SIZES;
    options.on_warning = hear_warning;
    options.context = heard;
    return options;
}

/// Whatever is written must load strictly, with spans that tile it. Returns NULL if the format cannot hold the model.
static tw_model *convert(const tw_model *model, const tw_write_options *options)
{
    written file = {0};
    tw_error error;
    const tw_status status = tw_model_write(model, options, collect_bytes, &file, &error);
    if (status != TW_OK) {
        check_refusal(status, &error);
        require_ok(status == TW_ERR_UNSUPPORTED ? TW_OK : status, &error);
        REQUIRE(file.size == 0);
        return NULL;
    }
    hearing heard = {0};
    const tw_load_options loading = {sizeof loading, true, hear_warning, hear_span, &heard, NULL};
    tw_model *copy = NULL;
    require_ok(tw_model_load_memory(file.data, file.size, &loading, &copy, &error), &error);
    finish_hearing(&heard, file.size, true);
    REQUIRE(check_info(copy).format == options->format);
    free(file.data);
    return copy;
}

static void check_same_rig_sound(const tw_model *a, const tw_model *b)
{
    const written first = check_rig(a, &(rng){dice.state});
    const written second = check_rig(b, &(rng){dice.state});
    REQUIRE(same_bytes(bytes_of(first), bytes_of(second)));
    free(first.data);
    free(second.data);
}

static void check_conversion(const tw_model *model, double quality, const char *kernels, written sound)
{
    hearing heard = {0};
    const tw_write_options options = choose_format(quality, &heard);
    tw_model *copy = convert(model, &options);
    if (copy == NULL) {
        return;
    }
    const bool whole = options.quality == TW_ALL_SIZES;
    const bool may_lose_sizes = options.format == TW_FORMAT_TONE3000 && heard.warnings > 0;
    if (whole) {
        check_same_facts(model, copy);
    }
    if (whole && !may_lose_sizes) {
        check_same_meaning(model, copy, heard.warnings == 0 && options.format != TW_FORMAT_TONE3000);
    } else {
        differences_between(copy, model);
    }
    // A submodel that inherits its container's rate settles for another length of time, if it has an LSTM.
    tw_size_info size = TW_SIZE_INFO_INIT;
    tw_model_get_size(model, quality, &size, NULL);
    if (sound.data != NULL && (whole ? !may_lose_sizes : size.receptive_field > 0)) {
        const written again = check_engine(copy, whole ? quality : 1, kernels);
        REQUIRE(same_bytes(bytes_of(sound), bytes_of(again)));
        free(again.data);
        if (whole && rng_chance(&dice, 0.15)) {
            check_same_rig_sound(model, copy);
        }
    }
    tw_model_free(copy);
}

static void check_model(const tw_model *model, tw_bytes file)
{
    const tw_model_info info = check_info(model);
    const double quality = check_sizes(model, &info);
    const char *kernels = runnable_kernels()[0];
    for (size_t seen = 1; runnable_kernels()[seen] != NULL; seen++) {
        kernels = rng_between(&dice, 0, seen) == 0 ? runnable_kernels()[seen] : kernels;
    }
    const bool affordable = can_afford(model);
    const written sound = affordable ? check_engine(model, quality, kernels) : (written){0};
    if (!affordable) {
        check_planning(model, quality, kernels);
    }
    check_conversion(model, quality, kernels, sound);
    free(sound.data);
    if (rng_chance(&dice, 0.125)) {
        check_export(model, &info);
        check_same_meaning(model, model, true);
    }
    if (affordable && rng_chance(&dice, 0.02)) {
        check_report(file, rng_chance(&dice, 0.2) ? file : (tw_bytes){0}, false, true);
    }
}

tw_status check_model_file(tw_bytes file, tw_error *error)
{
    uint8_t *data = present_file(file);
    hearing heard = {0};
    const tw_load_options options = {
        sizeof options, rng_chance(&dice, 0.25), hear_warning, rng_chance(&dice, 0.5) ? hear_span : NULL, &heard, NULL};
    tw_model *model = NULL;
    const tw_status status = tw_model_load_memory(data, file.size, &options, &model, error);
    free(data); // A model keeps none of it.
    REQUIRE((status == TW_OK) == (model != NULL) && heard.faults == 0);
    finish_hearing(&heard, file.size, status == TW_OK && heard.warnings == 0);
    if (status == TW_OK) {
        check_model(model, file);
    } else {
        check_refusal(status, error);
        REQUIRE(error->offset <= (int64_t)file.size);
        if (rng_chance(&dice, 0.03)) {
            check_report(file, (tw_bytes){0}, false, false);
        }
    }
    tw_model_free(model);
    return status;
}
