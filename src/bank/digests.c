// Telling banks apart by their weights.
#include "bank/bank.h"
#include "base/numbers.h"

#include <md5.h>
#include <sha2.h>

/// Runs through the integers of the quantised records of the first sections.
typedef struct integer_walk {
    const tw_bank *bank;
    size_t sections, section, record;
    tw_bytes left;
} integer_walk;

/// Returns false once there are no more.
static bool refill(integer_walk *walk)
{
    while (walk->left.size == 0 && walk->section < walk->sections) {
        const tw_bank_record *record = tw_bank_record_at(walk->bank, walk->section, walk->record++);
        if (record == NULL) {
            walk->section++;
            walk->record = 0;
        } else if (record->kind == TW_RECORD_QUANTISED) {
            walk->left = tw_record_integers(record);
        }
    }
    return walk->left.size > 0;
}

void tw_bank_digest(const tw_bank *bank, tw_digest which, char hex[TW_DIGEST_TEXT_SIZE])
{
    if (hex != NULL) {
        hex[0] = '\0';
    }
    if (bank == NULL || hex == NULL) {
        return;
    }
    const tw_blob vocoder = bank->sections[TW_VOCODER_SECTION].view.value;
    integer_walk walk = {.bank = bank, .sections = which == TW_DIGEST_BACKBONE ? TW_VOCODER_SECTION : TW_SECTIONS};
    if (which == TW_DIGEST_FILE) {
        SHA256Data(bank->file.data, bank->file.size, hex);
    } else if (which == TW_DIGEST_SING_MODEL && vocoder.data != NULL) {
        MD5Data(vocoder.data, vocoder.size, hex);
    } else if ((which == TW_DIGEST_BACKBONE || which == TW_DIGEST_ALL_SECTIONS) && refill(&walk)) {
        SHA2_CTX digest;
        SHA256Init(&digest);
        for (; refill(&walk); walk.left.size = 0) {
            SHA256Update(&digest, walk.left.data, walk.left.size);
        }
        SHA256End(&digest, hex);
    }
}

bool tw_bank_same_backbone(const tw_bank *a, const tw_bank *b)
{
    integer_walk first = {.bank = a, .sections = TW_VOCODER_SECTION};
    integer_walk second = {.bank = b, .sections = TW_VOCODER_SECTION};
    bool same = refill(&first);
    while (same && refill(&first)) {
        const size_t size = refill(&second) ? tw_min(first.left.size, second.left.size) : 0;
        same = size > 0 && memcmp(first.left.data, second.left.data, size) == 0;
        if (same) {
            first.left = tw_bytes_from(first.left, size);
            second.left = tw_bytes_from(second.left, size);
        }
    }
    return same && !refill(&second);
}
