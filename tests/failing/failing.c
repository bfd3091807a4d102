#include "failing/failing.h"

#include "base/arena.h"

#include <errno.h>
#include <json.h>
#include <speex/speex_resampler.h>
#include <stdatomic.h>
#include <stdio.h>
#include <zip.h>

static atomic_size_t chosen, made;

void fail_allocation(size_t number)
{
    made = 0;
    chosen = number;
}

bool stop_failing(void)
{
    const size_t number = atomic_exchange(&chosen, 0);
    return number > 0 && made >= number;
}

static bool fails_now(void)
{
    const bool fails = ++made == chosen;
    if (fails) {
        errno = ENOMEM;
    }
    return fails;
}

static void *fail_in_zip(zip_error_t *cause)
{
    zip_error_set(cause, ZIP_ER_MEMORY, 0);
    return NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,bugprone-macro-parentheses): the linker chooses these names.
#define WRAP(type, name, failure, parameters, arguments)          \
    type __real_##name parameters;                                \
    type __wrap_##name parameters;                                \
    type __wrap_##name parameters                                 \
    {                                                             \
        return fails_now() ? (failure) : __real_##name arguments; \
    }

// library.cmake finds the names in these lines.
// clang-format off
WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *memory, size_t size), (memory, size))
WRAP(char *, strdup, NULL, (const char *text), (text))
WRAP(char *, strndup, NULL, (const char *text, size_t most), (text, most))
WRAP(void *, tw_arena_take, NULL, (tw_arena *arena, size_t count, size_t size), (arena, count, size))
#if !defined(_WIN32)
WRAP(char *, realpath, NULL, (const char *path, char *resolved), (path, resolved))
WRAP(FILE *, open_memstream, NULL, (char **text, size_t *size), (text, size))
#endif
WRAP(zip_source_t *, zip_source_buffer_create, fail_in_zip(cause),
     (const void *data, zip_uint64_t size, int owned, zip_error_t *cause), (data, size, owned, cause))
WRAP(zip_t *, zip_open_from_source, fail_in_zip(cause), (zip_source_t *source, int flags, zip_error_t *cause),
     (source, flags, cause))
WRAP(zip_file_t *, zip_fopen_index, fail_in_zip(zip_get_error(archive)),
     (zip_t *archive, zip_uint64_t index, zip_flags_t flags), (archive, index, flags))
WRAP(json_tokener *, json_tokener_new_ex, NULL, (int depth), (depth))
WRAP(json_object *, json_tokener_parse_ex, NULL, (json_tokener *tokener, const char *text, int size),
     (tokener, text, size))
WRAP(json_object *, json_tokener_parse, NULL, (const char *text), (text))
WRAP(json_object *, json_object_new_array, NULL, (void), ())
WRAP(json_object *, json_object_new_object, NULL, (void), ())
WRAP(json_object *, json_object_new_boolean, NULL, (json_bool flag), (flag))
WRAP(json_object *, json_object_new_double, NULL, (double number), (number))
WRAP(json_object *, json_object_new_double_s, NULL, (double number, const char *text), (number, text))
WRAP(json_object *, json_object_new_int, NULL, (int32_t number), (number))
WRAP(json_object *, json_object_new_int64, NULL, (int64_t number), (number))
WRAP(json_object *, json_object_new_string, NULL, (const char *text), (text))
WRAP(json_object *, json_object_new_string_len, NULL, (const char *text, int length), (text, length))
WRAP(int, json_object_array_add, -1, (json_object *list, json_object *item), (list, item))
WRAP(int, json_object_object_add, -1, (json_object *object, const char *key, json_object *value), (object, key, value))
WRAP(const char *, json_object_to_json_string_ext, NULL, (json_object *value, int flags), (value, flags))
WRAP(SpeexResamplerState *, speex_resampler_init, NULL,
     (spx_uint32_t channels, spx_uint32_t from, spx_uint32_t to, int quality, int *code),
     (channels, from, to, quality, code))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,bugprone-macro-parentheses)
