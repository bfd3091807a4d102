// Reading what a command printed with --json.
#ifndef TESTS_SUPPORT_JSON_OUTPUT_H
#define TESTS_SUPPORT_JSON_OUTPUT_H

#include "support/convert.h"
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

/// The value at a JSON pointer in `printed`, which must be standard JSON and have one there. A flag is 0 or 1, and
/// null is NaN.
static inline double printed_number(const char *pointer)
{
    json_object *root = parse_standard_json((const uint8_t *)printed, strlen(printed));
    json_object *value = NULL;
    assert_int_equal(json_pointer_get(root, pointer, &value), 0);
    const double number = value != NULL ? json_object_get_double(value) : (double)NAN;
    json_object_put(root);
    return number;
}

#endif
