// What the module offers JavaScript, and how it answers: a function that is exported returns a tw_status or a pointer,
// and passes all else to the host as lists of records. package/instance.js is the other side.
#ifndef TW_WEB_MODULE_HOST_H
#define TW_WEB_MODULE_HOST_H

#include <tonewright/tonewright.h>

/// Declares and begins a function that JavaScript calls by `name`.
#define EXPORT(type, name, ...)                                 \
    __attribute__((export_name(#name))) type name(__VA_ARGS__); \
    type name(__VA_ARGS__)
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

/// Adds a record to `list`. The functions below fill the newest record, and copy what they are given.
IMPORT(record) void host_record(const char *list);
IMPORT(text) void host_text(const char *key, const char *text);  ///< NULL gives null.
IMPORT(number) void host_number(const char *key, double number); ///< NaN gives null.
IMPORT(flag) void host_flag(const char *key, bool flag);
IMPORT(floats) void host_floats(const char *key, const float *floats, size_t count); ///< NULL gives null.

/// A tw_write_fn for the one file that a call may answer with.
IMPORT(write) bool host_write(void *unused, const void *bytes, size_t size);

/// A tw_warning_fn that adds a record to "warnings".
void host_warn(void *unused, const tw_error *warning);

/// Ends an exported function: after a failure it adds a record to "errors". Returns `status`.
tw_status host_result(tw_status status, const tw_error *error);

#endif
