#include "fuzz/fuzz.h"

#include <zlib.h>

rng dice;

void give_up(const char *source, int line, const char *what)
{
    fprintf(stderr, "%s:%d: not true: %s\n", source, line, what);
    abort();
}

written copy_of(tw_bytes bytes)
{
    written copy = {0};
    collect_bytes(&copy, bytes.size > 0 ? (const void *)bytes.data : "", bytes.size);
    return copy;
}

written begin_input(const uint8_t *data, size_t size)
{
    dice = (rng){crc32_z(0, data, size)};
    return copy_of((tw_bytes){data, size});
}

uint8_t *present_file(tw_bytes file)
{
    const char *path = getenv("FUZZ_SAVE");
    if (path != NULL) {
        FILE *saved = fopen(path, "wb");
        REQUIRE(saved != NULL && fwrite(file.data, 1, file.size, saved) == file.size && fclose(saved) == 0);
    }
    uint8_t *exact = malloc(file.size);
    REQUIRE(exact != NULL);
    return memcpy(exact, file.data, file.size);
}

temporary_path write_temporary(tw_bytes bytes, FILE **file)
{
    *file = tmpfile();
    REQUIRE(*file != NULL && fwrite(bytes.data, 1, bytes.size, *file) == bytes.size && fflush(*file) == 0);
    temporary_path path;
    snprintf(path.text, sizeof path.text, "/dev/fd/%d", fileno(*file));
    return path;
}

void splice(written *file, size_t offset, size_t size, tw_bytes replacement)
{
    written result = copy_of(tw_bytes_slice(bytes_of(*file), 0, offset));
    const tw_bytes rest = tw_bytes_from(bytes_of(*file), offset + size);
    collect_bytes(&result, replacement.data, replacement.size);
    collect_bytes(&result, rest.data, rest.size);
    free(file->data);
    *file = result;
}

void put_u32(written file, size_t offset, size_t value)
{
    for (size_t i = 0; i < 4 && offset + i < file.size; i++) {
        file.data[offset + i] = (uint8_t)(value >> (8 * i));
    }
}
