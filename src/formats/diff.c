// Compares two models part by part. Configs are compared in canonical form, so only their meaning counts.
#include "base/numbers.h"
#include "formats/document.h"
#include "formats/nam/serialize.h"
#include "model/tensors.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tonewright/diff.h>

typedef struct comparison {
    tw_difference_fn report;
    void *context;
    tw_difference_kind kind;
    bool failed;
    char path[768];
} comparison;

static bool ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) && strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static bool same_value(const comparison *at, json_object *a, json_object *b)
{
    if (tw_json_is_number(a) && tw_json_is_number(b) &&
        (json_object_is_type(a, json_type_double) || json_object_is_type(b, json_type_double))) {
        // A .namb's header, and its first encoder, keep these as floats.
        const bool rounded = ends_with(at->path, "_level_dbu") || ends_with(at->path, "loudness");
        const double first = json_object_get_double(a);
        const double second = json_object_get_double(b);
        return rounded ? (float)first == (float)second : first == second;
    }
    return json_object_equal(a, b);
}

static void compare_values(comparison *at, json_object *a, json_object *b);

/// Compares the members that `keys` has and `skipped` lacks.
static void compare_members(comparison *at, json_object *keys, json_object *skipped, json_object *a, json_object *b)
{
    const size_t used = strlen(at->path);
    json_object_iter member;
    if (keys == NULL) {
        return;
    }
    json_object_object_foreachC (keys, member) {
        if (!json_object_object_get_ex(skipped, member.key, NULL)) {
            snprintf(at->path + used, sizeof at->path - used, "%s%s", used > 0 ? "." : "", member.key);
            compare_values(at, tw_json_member(a, member.key), tw_json_member(b, member.key));
        }
    }
    at->path[used] = '\0';
}

static bool is_object_or_absent(const json_object *value)
{
    return value == NULL || json_object_is_type(value, json_type_object);
}

static void report_values(comparison *at, json_object *a, json_object *b)
{
    const tw_difference found = {.kind = at->kind,
                                 .name = at->path,
                                 .a = a != NULL ? tw_json_text(a) : NULL,
                                 .b = b != NULL ? tw_json_text(b) : NULL};
    at->failed = at->failed || (a != NULL && found.a == NULL) || (b != NULL && found.b == NULL);
    if (!at->failed) {
        at->report(at->context, &found);
    }
}

/// Null and absent are the same.
static void compare_values(comparison *at, json_object *a, json_object *b)
{
    const bool lists = json_object_is_type(a, json_type_array) && json_object_is_type(b, json_type_array);
    if (is_object_or_absent(a) && is_object_or_absent(b)) {
        compare_members(at, a, NULL, a, b);
        compare_members(at, b, a, a, b);
    } else if (lists && tw_json_length(a) == tw_json_length(b)) {
        const size_t used = strlen(at->path);
        for (size_t i = 0; i < tw_json_length(a); i++) {
            snprintf(at->path + used, sizeof at->path - used, "[%zu]", i);
            compare_values(at, tw_json_item(a, i), tw_json_item(b, i));
        }
        at->path[used] = '\0';
    } else if (!same_value(at, a, b)) {
        report_values(at, a, b);
    }
}

/// Removes `head_scale`, which is compared with the tensors.
static void keep_only_config(json_object *root, const tw_network *network)
{
    json_object *config = tw_json_member(root, "config");
    if (config != NULL) {
        json_object_object_del(config, "head_scale");
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        keep_only_config(tw_document_nested(root, network, i), tw_nested(network, i));
    }
}

/// Keeps only the metadata and other keys that are no part of the network. Nested models' go under their paths.
static void keep_only_metadata(bool *failed, json_object *root, const tw_network *network)
{
    static const char *const held[] = {"architecture", "config", "weights", "sample_rate"};
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        json_object *nested = tw_document_nested(root, network, i);
        keep_only_metadata(failed, nested, tw_nested(network, i));
        tw_json_share(failed, root, tw_nested_name_of(network, i).path, nested);
    }
    for (size_t i = 0; root != NULL && i < TW_COUNT_OF(held); i++) {
        json_object_object_del(root, held[i]);
    }
}

static void compare_json(comparison *at, tw_difference_kind kind, const tw_model *const models[2])
{
    json_object *roots[2];
    for (size_t i = 0; i < 2; i++) {
        if (kind == TW_DIFFERENCE_CONFIG) {
            roots[i] = tw_serialize_network(&at->failed, &models[i]->network);
            keep_only_config(roots[i], &models[i]->network);
        } else {
            roots[i] = tw_document_open(&at->failed, models[i], &(tw_warnings){0});
            keep_only_metadata(&at->failed, roots[i], &models[i]->network);
        }
    }
    at->kind = kind;
    if (!at->failed) {
        compare_values(at, roots[0], roots[1]);
    }
    json_object_put(roots[0]);
    json_object_put(roots[1]);
}

typedef struct named_tensor {
    tw_tensor_name name;
    char shape[72];
    const float *values;
    size_t count;
    bool matched;
} named_tensor;

static named_tensor name_tensor(const char *prefix, const tw_tensor *tensor, const float *values)
{
    named_tensor named = {
        .name = tw_tensor_name_of(prefix, tensor), .values = values, .count = (size_t)tw_tensor_size(tensor)};
    if (tensor->rank == 1) {
        snprintf(named.shape, sizeof named.shape, "[%zu]", tensor->rows);
    } else if (tensor->rank == 2) {
        snprintf(named.shape, sizeof named.shape, "[%zu,%zu]", tensor->rows, tensor->columns);
    } else {
        snprintf(named.shape, sizeof named.shape, "[%zu,%zu,%zu]", tensor->rows, tensor->columns, tensor->taps);
    }
    return named;
}

/// The second model's tensors, sorted by name.
typedef struct tensor_index {
    comparison *at;
    named_tensor *items; ///< NULL while counting.
    size_t count;
} tensor_index;

static void index_tensor(void *context, const char *prefix, const tw_tensor *tensor, const float *values)
{
    tensor_index *index = context;
    if (index->items != NULL) {
        index->items[index->count] = name_tensor(prefix, tensor, values);
    }
    index->count++;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const named_tensor *)a)->name.text, ((const named_tensor *)b)->name.text);
}

static void compare_tensor(void *context, const char *prefix, const tw_tensor *tensor, const float *values)
{
    const tensor_index *index = context;
    const named_tensor a = name_tensor(prefix, tensor, values);
    named_tensor *b = bsearch(&a, index->items, index->count, sizeof a, by_name);
    tw_difference found = {.kind = TW_DIFFERENCE_TENSOR, .name = a.name.text, .a = a.shape};
    if (b != NULL) {
        b->matched = true;
        found.b = b->shape;
        found.count = strcmp(a.shape, b->shape) == 0 ? a.count : 0;
        for (size_t i = 0; i < found.count; i++) {
            found.changed += a.values[i] != b->values[i];
            found.largest_change = fmax(found.largest_change, fabs((double)a.values[i] - (double)b->values[i]));
        }
    }
    if (found.count == 0 || found.changed > 0) {
        index->at->report(index->at->context, &found);
    }
}

static void compare_tensors(comparison *at, const tw_network *a, const tw_network *b)
{
    tensor_index index = {.at = at};
    tw_tensors_walk_nested(b, index_tensor, &index);
    index = (tensor_index){at, calloc(index.count + 1, sizeof(named_tensor)), 0};
    if (index.items == NULL) {
        at->failed = true;
        return;
    }
    tw_tensors_walk_nested(b, index_tensor, &index);
    qsort(index.items, index.count, sizeof(named_tensor), by_name);
    tw_tensors_walk_nested(a, compare_tensor, &index);
    for (const named_tensor *item = index.items; item < index.items + index.count; item++) {
        if (!item->matched) {
            at->report(at->context,
                       &(tw_difference){.kind = TW_DIFFERENCE_TENSOR, .name = item->name.text, .b = item->shape});
        }
    }
    free(index.items);
}

static tw_status diff(const tw_model *a, const tw_model *b, comparison *at, tw_error *error)
{
    if (a == NULL || b == NULL || at->report == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the models and the function must not be NULL");
    }
    compare_json(at, TW_DIFFERENCE_CONFIG, (const tw_model *const[]){a, b});
    compare_json(at, TW_DIFFERENCE_METADATA, (const tw_model *const[]){a, b});
    compare_tensors(at, &a->network, &b->network);
    return at->failed ? TW_FAIL_MEMORY(error) : TW_OK;
}

tw_status tw_model_diff(const tw_model *a, const tw_model *b, tw_difference_fn on_difference, void *context,
                        tw_error *error)
{
    tw_error found;
    comparison at = {.report = on_difference, .context = context};
    return tw_error_deliver(diff(a, b, &at, &found), &found, error);
}
