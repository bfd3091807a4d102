// Compares the quick reading of weights with strtod() and with json-c alone, for the tests and the fuzzer.
#ifndef TESTS_FORMATS_WEIGHTS_CHECKS_H
#define TESTS_FORMATS_WEIGHTS_CHECKS_H

#include "json/build.h"
#include "json/float_lists.h"
#include "json/parse.h"
#include "json/read_float.h"

#include <stdlib.h>

static inline bool same_float_bits(const void *a, const void *b, size_t count)
{
    return memcmp(a, b, count * sizeof(float)) == 0;
}

/// Whether the number that starts `text`, if there is one, is read as strtod() reads it in the "C" locale.
static inline bool reads_like_strtod(tw_bytes text)
{
    float quick = 0;
    float general = 0;
    const size_t length = tw_read_float(text, &quick);
    if (tw_decimal_to_float(text, &general) != length) {
        return false;
    }
    char *number = strndup((const char *)text.data, length);
    if (number == NULL) {
        abort();
    }
    char *end = NULL;
    float expected = (float)strtod(number, &end);
    if (strspn(number, "-0") == length) {
        expected = 0; // An integer has no negative zero.
    }
    const bool same =
        end == number + length && same_float_bits(&quick, &expected, 1) && same_float_bits(&general, &expected, 1);
    free(number);
    return length == 0 || same;
}

static inline bool same_json_error(const tw_error *a, const tw_error *b)
{
    return a->status == b->status && a->offset == b->offset && strcmp(a->message, b->message) == 0 &&
           strcmp(a->path, b->path) == 0;
}

/// Whether the outermost weights give the same floats or the same error, and all the rest prints the same.
static inline bool same_weights_and_rest(json_object *const roots[2])
{
    tw_arena arena = {0};
    tw_error errors[2] = {0};
    float *floats[2] = {NULL, NULL};
    size_t counts[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        tw_json_floats(roots[i], "weights", &arena, &floats[i], &counts[i], &errors[i]);
        if (json_object_is_type(tw_json_member(roots[i], "weights"), json_type_array)) {
            json_object_object_del(roots[i], "weights");
        }
    }
    const bool same = same_json_error(&errors[0], &errors[1]) && counts[0] == counts[1] &&
                      (errors[0].status != TW_OK || same_float_bits(floats[0], floats[1], counts[0])) &&
                      strcmp(tw_json_text(roots[0]), tw_json_text(roots[1])) == 0;
    tw_arena_free(arena);
    return same;
}

static inline bool parses_like_json_c(tw_bytes text)
{
    enum { FILE_OFFSET = 80 };
    json_object *roots[2] = {NULL, NULL};
    tw_error errors[2] = {0};
    const tw_status status = tw_json_parse(text, FILE_OFFSET, &roots[0], &errors[0]);
    tw_json_parse_with_floats(text, FILE_OFFSET, "weights", tw_json_keep_floats, &roots[1], &errors[1]);
    const bool same = same_json_error(&errors[0], &errors[1]) && (status != TW_OK || same_weights_and_rest(roots));
    json_object_put(roots[0]);
    json_object_put(roots[1]);
    return same;
}

#endif
