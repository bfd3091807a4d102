// What a file is, going by its first bytes.
#ifndef TW_COMMON_CONTENT_H
#define TW_COMMON_CONTENT_H

typedef enum content {
    CONTENT_OTHER,
    CONTENT_JSON,
    CONTENT_NAMB,
    CONTENT_BANK,
    CONTENT_ZIP,
    CONTENT_WEB_PAGE,
    CONTENT_LFS_POINTER,
    CONTENTS
} content;

/// A pipe is not looked into, and like a file that cannot be read it is CONTENT_OTHER.
content content_of(const char *path);

/// For a file that is open. Its position does not move.
content content_at(int descriptor);

#endif
