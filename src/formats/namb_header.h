// A .namb file's header, and the checks that need nothing else.
#ifndef TW_FORMATS_NAMB_HEADER_H
#define TW_FORMATS_NAMB_HEADER_H

#include "base/bytes.h"
#include "formats/namb_layout.h"
#include "formats/reader.h"

typedef struct tw_namb_header {
    tw_namb_layout layout;
    size_t weights_offset;
    float sample_rate;
} tw_namb_header;

/// Reads the header, and checks the file's framing and its CRC.
tw_status tw_namb_read_header(const tw_reader *reader, tw_bytes file, tw_namb_header *header);

#endif
