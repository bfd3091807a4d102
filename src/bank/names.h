// Finding the items of a list by name, in logarithmic time. A name may repeat.
#ifndef TW_BANK_NAMES_H
#define TW_BANK_NAMES_H

#include "bank/blob.h"

#define TW_NO_POSITION SIZE_MAX

typedef struct tw_name {
    unsigned kind; ///< Names of different kinds never match.
    tw_blob text;
    size_t position; ///< In the list.
} tw_name;

/// A zeroed struct is an empty list.
typedef struct tw_names {
    tw_name *items;
    size_t count;
} tw_names;

/// Call it after filling in the items, and before any search.
void tw_names_sort(tw_names names);

/// The position of the first item with this name, or TW_NO_POSITION.
size_t tw_names_find(tw_names names, unsigned kind, tw_blob text);

/// Pairs up repeated names: if `name` is the nth with its text in `own`, returns the position of the nth with that text
/// in `other`, or TW_NO_POSITION.
size_t tw_names_match(tw_names own, tw_name name, tw_names other);

#endif
