// Writes .namb files for tests, straight from the specification's formulas, sharing no code with the reader.
#ifndef TESTS_SUPPORT_NAMB_WRITER_H
#define TESTS_SUPPORT_NAMB_WRITER_H

#include <json.h>
#include <stddef.h>
#include <stdint.h>

typedef struct namb_file {
    uint8_t *bytes; ///< The caller frees them. There are a few spare ones, for tests that lengthen the file.
    size_t size, weights_offset;
} namb_file;

/// A file whose header says 48000 Hz, with `padding` NULs after the JSON, and the floats as given.
namb_file namb_from_parts(int version, int layout, const char *json, size_t padding, const float *floats, size_t count);

/// Encodes a `.nam` model. For layout 2 it must use the legacy keys, and for layout 1 it must be an LSTM.
namb_file namb_from_model(int version, int layout, json_object *model, size_t padding);

void namb_put_u32(namb_file *file, size_t offset, uint32_t value);
void namb_put_f32(namb_file *file, size_t offset, float value);

/// Sets the CRC that the file's version calls for.
void namb_seal(namb_file *file);

#endif
