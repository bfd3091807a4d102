// A .svpk: a ZIP that holds voice.nofs, perhaps behind a prefix that is left uninterpreted.
#ifndef TW_BANK_PACKAGE_H
#define TW_BANK_PACKAGE_H

#include "base/bytes.h"
#include "os/file.h"

bool tw_bank_is_package(tw_bytes file);

/// Unpacks `voice.nofs`. The caller unmaps `*unpacked`, even after a failure.
tw_status tw_bank_unpack(tw_bytes package, tw_file_contents *unpacked, tw_error *error);

#endif
