// What a file is, going by its first bytes.
#ifndef TW_COMMON_CONTENT_H
#define TW_COMMON_CONTENT_H

#include "base/sniff.h"

/// A pipe is not looked into, and like a file that cannot be read it is TW_FILE_UNKNOWN.
tw_file_type content_of(const char *path);

/// For a file that is open. Its position does not move.
tw_file_type content_at(int descriptor);

/// Whether it is for tw_rig_file_load_file(): JSON with a rig's key, or anything but a model whose name ends in .rig.
bool is_rig_file(const char *path);

#endif
