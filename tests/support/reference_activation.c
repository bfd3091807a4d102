// The activation functions.
#include "support/reference_parts.h"

/// The straight lines that the leaky activations follow outside their middle part.
typedef struct leak {
    double slope;
    double low;
    double high;
    double low_slope;
    double high_slope;
} leak;

/// Exactly one of the functions is set.
typedef struct named_function {
    const char *name;
    double (*plain)(double x);
    double (*leaky)(double x, const leak *shape);
} named_function;

double reference_sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

// Core ignores the limits that a file gives.
static double hardtanh(double x)
{
    return fmin(fmax(x, -1), 1);
}

static double fasttanh(double x)
{
    const double a = 2.45550750702956;
    const double b = 0.893229853513558;
    const double c = 0.821226666969744;
    const double e = 2.44506634652299;
    const double f = 0.814642734961073;
    return x * (a + a * fabs(x) + (b + c * fabs(x)) * x * x) / (e + (e + x * x) * fabs(x + f * x * fabs(x)));
}

static double relu(double x)
{
    return x > 0 ? x : 0;
}

static double silu(double x)
{
    return x * reference_sigmoid(x);
}

static double hardswish(double x)
{
    return x * fmin(fmax(x + 3, 0), 6) / 6;
}

static double softsign(double x)
{
    return x / (1 + fabs(x));
}

static double leaky_relu(double x, const leak *shape)
{
    return x > 0 ? x : shape->slope * x;
}

static double leaky_hardtanh(double x, const leak *shape)
{
    if (x < shape->low) {
        return shape->low + (x - shape->low) * shape->low_slope;
    }
    return x > shape->high ? shape->high + (x - shape->high) * shape->high_slope : x;
}

static const named_function *find_function(json_object *name)
{
    static const named_function functions[] = {
        {"Sigmoid", reference_sigmoid, NULL},
        {"Tanh", tanh, NULL},
        {"Hardtanh", hardtanh, NULL},
        {"Fasttanh", fasttanh, NULL},
        {"ReLU", relu, NULL},
        {"SiLU", silu, NULL},
        {"Hardswish", hardswish, NULL},
        {"Softsign", softsign, NULL},
        {"LeakyReLU", NULL, leaky_relu},
        {"PReLU", NULL, leaky_relu},
        {"LeakyHardtanh", NULL, leaky_hardtanh},
        {"LeakyHardTanh", NULL, leaky_hardtanh},
    };
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
        if (name == NULL || reference_is(name, functions[i].name)) {
            return &functions[i];
        }
    }
    reference_fail("an unknown activation");
}

static double negative_slope(json_object *activation, size_t channel)
{
    json_object *slopes = reference_get(activation, "negative_slopes");
    double listed = 0.01;
    if (slopes != NULL && reference_is(reference_get(activation, "type"), "PReLU")) {
        listed = json_object_get_double(reference_entry(slopes, json_object_array_length(slopes) == 1 ? 0 : channel));
    }
    return reference_number(activation, "negative_slope", listed);
}

void reference_activate(json_object *activation, reference_signal signal)
{
    json_object *type = reference_get(activation, "type");
    const named_function *function = find_function(type != NULL ? type : activation);
    for (size_t channel = 0; channel < signal.channels; channel++) {
        leak shape = {
            .slope = negative_slope(activation, channel),
            .low = reference_number(activation, "min_val", -1),
            .high = reference_number(activation, "max_val", 1),
            .low_slope = reference_number(activation, "min_slope", 0.01),
            .high_slope = reference_number(activation, "max_slope", 0.01),
        };
        double *x = reference_channel(signal, channel);
        for (size_t t = 0; t < signal.frames; t++) {
            x[t] = function->plain != NULL ? function->plain(x[t]) : function->leaky(x[t], &shape);
        }
    }
}
