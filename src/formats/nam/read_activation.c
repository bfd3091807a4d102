#include "formats/nam/read_config.h"
#include "model/limits.h"

static tw_status read_kind(json_object *name, tw_activation_kind *kind, tw_error *error)
{
    TW_TRY(tw_json_expect(name, json_type_string, error));
    size_t index = TW_LEAKY_HARDTANH;
    if (strcmp(json_object_get_string(name), "LeakyHardTanh") != 0) {
        TW_TRY(tw_json_to_choice(name, "activation", tw_activation_names, TW_ACTIVATION_KINDS, &index, error));
    }
    *kind = (tw_activation_kind)index;
    return TW_OK;
}

static tw_status read_slope_list(const tw_reader *reader, const json_object *object, tw_activation *activation)
{
    float *slopes = NULL;
    size_t count = 0;
    if (tw_json_length(tw_json_member(object, "negative_slopes")) > TW_MAX_CHANNELS) {
        return TW_FAIL_KEY(reader->error, TW_ERR_LIMIT, "negative_slopes",
                           "has more items than the limit of %d channels", TW_MAX_CHANNELS);
    }
    TW_TRY(tw_json_floats(object, "negative_slopes", reader->arena, &slopes, &count, reader->error));
    if (count == 1) {
        activation->low_slope = slopes[0];
    } else {
        activation->slopes = slopes;
        activation->slope_count = count;
    }
    return TW_OK;
}

tw_status tw_nam_read_activation(const tw_reader *reader, json_object *value, tw_activation *activation)
{
    tw_error *error = reader->error;
    *activation = (tw_activation){0};
    if (json_object_is_type(value, json_type_object)) {
        TW_TRY_IN(read_kind(tw_json_member(value, "type"), &activation->kind, error), error, "type");
    } else {
        TW_TRY(read_kind(value, &activation->kind, error));
    }

    // A plain name has no members, so it keeps each default.
    if (activation->kind == TW_LEAKY_HARDTANH) {
        *activation = (tw_activation){.kind = TW_LEAKY_HARDTANH,
                                      .low = -1,
                                      .high = 1,
                                      .low_slope = TW_DEFAULT_SLOPE,
                                      .high_slope = TW_DEFAULT_SLOPE};
        TW_TRY(tw_json_float(value, "min_val", &activation->low, error));
        TW_TRY(tw_json_float(value, "max_val", &activation->high, error));
        TW_TRY(tw_json_float(value, "min_slope", &activation->low_slope, error));
        return tw_json_float(value, "max_slope", &activation->high_slope, error);
    }
    if (activation->kind == TW_PRELU && tw_json_member(value, "negative_slope") == NULL &&
        tw_json_member(value, "negative_slopes") != NULL) {
        return read_slope_list(reader, value, activation);
    }
    if (activation->kind == TW_LEAKY_RELU || activation->kind == TW_PRELU) {
        activation->low_slope = TW_DEFAULT_SLOPE;
        return tw_json_float(value, "negative_slope", &activation->low_slope, error);
    }
    return TW_OK;
}
