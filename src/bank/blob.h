// Comparing, quoting and splitting a bank's runs of bytes.
#ifndef TW_BANK_BLOB_H
#define TW_BANK_BLOB_H

#include "base/bytes.h"

#include <tonewright/bank.h>

static inline tw_blob tw_blob_of(tw_bytes bytes)
{
    return (tw_blob){bytes.data, bytes.size};
}

static inline tw_bytes tw_bytes_of(tw_blob blob)
{
    return (tw_bytes){blob.data, blob.size};
}

static inline tw_blob tw_blob_text(const char *text)
{
    return (tw_blob){(const uint8_t *)text, strlen(text)};
}

static inline int tw_blob_compare(tw_blob a, tw_blob b)
{
    if (a.size != b.size) {
        return a.size < b.size ? -1 : 1;
    }
    return a.data != NULL && b.data != NULL ? memcmp(a.data, b.data, a.size) : 0;
}

static inline bool tw_blob_is(tw_blob blob, const char *text)
{
    return blob.data != NULL && tw_blob_compare(blob, tw_blob_text(text)) == 0;
}

/// For "%.*s" in a message.
#define TW_BLOB_ARGUMENTS(blob) \
    (int)((blob).size < 60 ? (blob).size : 60), (blob).size > 0 ? (const char *)(blob).data : ""

/// Takes the next of the words that spaces separate in `*rest`. The result is empty at the end.
static inline tw_blob tw_blob_next_word(tw_blob *rest)
{
    while (rest->size > 0 && rest->data[0] == ' ') {
        *rest = (tw_blob){rest->data + 1, rest->size - 1};
    }
    tw_blob word = {rest->data, 0};
    for (; rest->size > 0 && rest->data[0] != ' '; word.size++) {
        *rest = (tw_blob){rest->data + 1, rest->size - 1};
    }
    return word;
}

static inline size_t tw_blob_count_words(tw_blob text)
{
    size_t count = 0;
    while (tw_blob_next_word(&text).size > 0) {
        count++;
    }
    return count;
}

#endif
