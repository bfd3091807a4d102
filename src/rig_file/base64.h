// Base64 as in RFC 4648, for the files that a rig embeds.
#ifndef TW_RIG_FILE_BASE64_H
#define TW_RIG_FILE_BASE64_H

#include "base/buffer.h"

/// Adds the text to `text`, with padding and no line breaks.
void tw_base64_encode(tw_bytes bytes, tw_buffer *text);

/// Adds the bytes to `bytes`. Padding is optional.
tw_status tw_base64_decode(tw_bytes text, tw_buffer *bytes, tw_error *error);

#endif
