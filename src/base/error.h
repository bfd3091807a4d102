// Filling in errors and passing them up. Inside the library, `error` is never NULL.
#ifndef TW_BASE_ERROR_H
#define TW_BASE_ERROR_H

#include <tonewright/common.h>

#if !defined(TW_PRINTF_DIALECT)
#define TW_PRINTF_DIALECT printf
#endif

#if defined(__GNUC__)
#define TW_PRINTF(format_index) __attribute__((format(TW_PRINTF_DIALECT, format_index, (format_index) + 1)))
#define TW_VPRINTF(format_index) __attribute__((format(TW_PRINTF_DIALECT, format_index, 0)))
#else
#define TW_PRINTF(format_index)
#define TW_VPRINTF(format_index)
#endif

enum { TW_NO_CODE = 0, TW_NO_OFFSET = -1 };

/// Where warnings go. A NULL function drops them.
typedef struct tw_warnings {
    tw_warning_fn function;
    void *context;
} tw_warnings;

/// In the core, print no 64-bit integer, which a microcontroller's C library may be unable to.
void tw_error_set(tw_error *error, tw_status status, int code, int64_t offset, const char *format, ...) TW_PRINTF(5);

/// Puts one more step in front of the error's path, which is built from the inside out as the failure returns.
void tw_error_prefix_path(tw_error *error, const char *format, ...) TW_PRINTF(2);

void tw_warn(const tw_warnings *warnings, int64_t offset, const char *format, ...) TW_PRINTF(3);

/// Ends a public function: hands `found` to a caller who asked for it, and returns `status`.
tw_status tw_error_deliver(tw_status status, const tw_error *found, tw_error *callers);

// These are macros so that static analysis can see which status comes back.
#define TW_FAIL_AT(error, status, code, offset, ...) \
    (tw_error_set(error, status, code, offset, __VA_ARGS__), (tw_status)(status))
#define TW_FAIL(error, status, ...) TW_FAIL_AT(error, status, TW_NO_CODE, TW_NO_OFFSET, __VA_ARGS__)
#define TW_FAIL_KEY(error, status, key, ...)                                                                     \
    (tw_error_set(error, status, TW_NO_CODE, TW_NO_OFFSET, __VA_ARGS__), tw_error_prefix_path(error, "%s", key), \
     (tw_status)(status))
#define TW_FAIL_MEMORY(error) TW_FAIL(error, TW_ERR_NO_MEMORY, "out of memory")

/// Returns from the calling function if `call` fails.
#define TW_TRY(call)                    \
    do {                                \
        const tw_status tried = (call); \
        if (tried != TW_OK) {           \
            return tried;               \
        }                               \
    } while (0)

/// Like TW_TRY, for a call that works on a part of the model: the rest of the arguments format that part's name.
#define TW_TRY_IN(call, error, ...)                   \
    do {                                              \
        const tw_status tried = (call);               \
        if (tried != TW_OK) {                         \
            tw_error_prefix_path(error, __VA_ARGS__); \
            return tried;                             \
        }                                             \
    } while (0)

#endif
