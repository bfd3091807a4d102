// Recognising files that Tonewright wrote and can write again. Any other file may be its owner's only copy.
// These print nothing, and a file that cannot be read counts as someone else's.
#ifndef TW_CLI_FILES_OWN_WORK_H
#define TW_CLI_FILES_OWN_WORK_H

#include <stdbool.h>
#include <tonewright/model.h>

/// How the software tag of audio that has been through an amp starts.
#define AMPED_TAG "Tonewright"

/// Other programs copy a FLAC's tags into what they make of it, so its tag also has the MD5 of its audio. The tag is
/// written before the audio, as this blank, and bind_flac_tag() completes it.
#define FLAC_TAG_START AMPED_TAG " MD5 "
#define BLANK_FLAC_TAG FLAC_TAG_START "--------------------------------"

/// For a finished FLAC at `path`, which `descriptor` can write. A failure leaves its reason in `errno`.
bool bind_flac_tag(const char *path, int descriptor);

/// Whether it is a regular file of audio with the AMPED_TAG, and for a FLAC, with the audio that the tag was made for.
bool is_render(const char *path);

/// Whether nothing is lost if the file `finished` replaces the file `earlier`. `source` is NULL, unless `finished` is a
/// model that was written from it.
bool is_own_work(const char *earlier, const char *finished, const tw_model *source);

#endif
