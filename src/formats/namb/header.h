// A .namb file's 80-byte header, and the checks that need nothing else.
#ifndef TW_FORMATS_NAMB_HEADER_H
#define TW_FORMATS_NAMB_HEADER_H

#include "base/buffer.h"
#include "formats/binary/header.h"
#include "formats/reader.h"

/// The numbers that both the header and the JSON hold.
enum { TW_NAMB_RATE, TW_NAMB_INPUT_LEVEL, TW_NAMB_OUTPUT_LEVEL, TW_NAMB_NUMBERS };

typedef struct tw_namb_number {
    const char *key;
    float if_unknown; ///< The header cannot say "unknown", so it has this, and the JSON has nothing.
} tw_namb_number;

extern const tw_namb_number tw_namb_numbers[TW_NAMB_NUMBERS];

/// The value of `weights` in a packed file. A reader that does not know it expects a list, and so refuses the file.
#define TW_NAMB_PACKED "tonewright-packed-1"

typedef struct tw_namb_header {
    tw_format format;
    tw_layout layout;
    size_t weights_offset;
    float numbers[TW_NAMB_NUMBERS];
    bool has_crc; ///< Of a file that was read. Only v1 may go without.
} tw_namb_header;

/// Reads the header of a file that starts with the magic, and reports its spans.
tw_status tw_namb_read_header(const tw_reader *reader, tw_bytes file, tw_namb_header *header);

/// Whether all that follows a whole header in `file` could be JSON and its padding: text, and then only zeros.
bool tw_namb_holds_only_json(tw_bytes file);

/// Checks that the file reaches its weights, and the CRC, the flags, the layout and the numbers.
tw_status tw_namb_check(const tw_reader *reader, tw_bytes file, const tw_namb_header *header);

/// Starts a file. tw_namb_seal() sets the CRC once the rest is there.
void tw_namb_write_header(tw_buffer *file, const tw_namb_header *header);
void tw_namb_seal(tw_buffer *file, const tw_namb_header *header);

#endif
