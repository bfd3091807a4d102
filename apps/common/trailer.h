// Judging the bytes after the last that libsndfile read: tags and padding, or more audio?
#ifndef TW_COMMON_TRAILER_H
#define TW_COMMON_TRAILER_H

#include <sndfile.h>
#include <stdbool.h>

/// Whether more than tags, padding and a few stray bytes lie from `offset` to the end of a file of libsndfile's
/// `format`. A file's position does not move. A pipe is read on from where it is, and `offset` is then negative.
bool trailer_holds_audio(int descriptor, sf_count_t offset, int format);

/// Returns the file's size without the tags that are found from its end: ID3v1 and APE.
sf_count_t trailer_end_before_tags(int descriptor);

#endif
