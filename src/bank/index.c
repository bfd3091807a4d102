// Reads the bank's index, and decides which property wins when a key is repeated.
#include "bank/parser.h"

#include <inttypes.h>
#include <stdlib.h>

enum { INDEX_ENTRY_SIZE = 12 };

static int by_offset(const void *offset, const void *block)
{
    const uint64_t wanted = *(const uint64_t *)offset;
    const uint64_t found = ((const tw_bank_block *)block)->offset;
    return (wanted > found) - (wanted < found);
}

static const tw_bank_block *block_at(const tw_bank *bank, uint64_t offset)
{
    return bsearch(&offset, bank->blocks, bank->block_count, sizeof(tw_bank_block), by_offset);
}

static void read_entry(tw_bank_parser *parser, size_t at, int32_t slot)
{
    const tw_bank *bank = parser->bank;
    const uint32_t hash = tw_bytes_u32(bank->file, at);
    const uint64_t offset = tw_bytes_u64(bank->file, at + 4);
    if (offset == 0) {
        if (hash != 0) {
            tw_bank_find(parser, TW_OK, 15, at, "an unused slot of the index is not zero");
        }
        return;
    }
    const tw_bank_block *block = block_at(bank, offset);
    tw_bank_property *property = block != NULL ? block->property : NULL;
    if (block == NULL || block->kind == TW_BLOCK_INDEX || block->kind == TW_BLOCK_FURTHER_INDEX) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 5, at,
                     "index slot %" PRId32 " points at byte %" PRIu64 ", where no record starts", slot, offset);
    } else if (property == NULL) {
        return; // A block of another kind, whose key is unknown.
    } else if (property->hash != hash) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 5, at,
                     "index slot %" PRId32 " has the hash 0x%08" PRIX32 ", but its record's key gives 0x%08" PRIX32,
                     slot, hash, property->hash);
    } else if (property->index_slot >= 0) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 6, at, "index slots %" PRId32 " and %" PRId32 " name the same record",
                     property->index_slot, slot);
    } else {
        property->index_slot = slot;
    }
}

static void read_entries(tw_bank_parser *parser)
{
    const tw_bank *bank = parser->bank;
    int32_t slot = 0;
    for (const tw_bank_block *block = bank->blocks; block != NULL && block->size >= TW_INDEX_FRAMING;) {
        const size_t link_at = block->offset + block->size - 12;
        size_t at = block->offset + 6;
        if (!tw_bank_allows(parser, (size_t)slot + (link_at - at) / INDEX_ENTRY_SIZE, TW_BANK_MAX_BLOCKS,
                            "index slots")) {
            return;
        }
        for (; at + INDEX_ENTRY_SIZE <= link_at; at += INDEX_ENTRY_SIZE) {
            read_entry(parser, at, slot++);
        }
        for (; at < link_at; at++) {
            if (tw_bytes_u8(bank->file, at) != 0) {
                tw_bank_find(parser, TW_OK, 15, at, "the index's padding is not zero");
            }
        }
        const uint64_t link = tw_bytes_u64(bank->file, link_at);
        block = link > block->offset ? block_at(bank, link) : NULL;
        if (link != 0 && (block == NULL || block->kind != TW_BLOCK_FURTHER_INDEX)) {
            tw_bank_find(parser, TW_OK, 15, link_at,
                         "the index links to byte %" PRIu64 ", where no further index starts", link);
            block = NULL;
        }
    }
}

/// Of records with one key, the one that counts comes first: the indexed one, or else the last.
static int by_key_then_rank(const void *first, const void *second)
{
    const tw_bank_property *a = *(const tw_bank_property *const *)first;
    const tw_bank_property *b = *(const tw_bank_property *const *)second;
    const int order = tw_blob_compare(a->key, b->key);
    if (order != 0 || (a->index_slot >= 0) != (b->index_slot >= 0)) {
        return order != 0 ? order : (b->index_slot >= 0) - (a->index_slot >= 0);
    }
    return (a->offset < b->offset) - (a->offset > b->offset);
}

static bool sort_keys(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    bank->by_key = tw_bank_take(parser, bank->property_count, sizeof(tw_bank_property *));
    if (bank->by_key == NULL) {
        return false;
    }
    for (size_t i = 0; i < bank->property_count; i++) {
        bank->by_key[i] = &bank->properties[i];
    }
    qsort(bank->by_key, bank->property_count, sizeof(tw_bank_property *), by_key_then_rank);
    for (size_t i = 0; i < bank->property_count; i++) {
        tw_bank_property *property = &bank->properties[bank->by_key[i] - bank->properties];
        const tw_bank_property *previous = bank->key_count > 0 ? bank->by_key[bank->key_count - 1] : NULL;
        property->superseded = previous != NULL && tw_blob_compare(previous->key, property->key) == 0;
        if (!property->superseded) {
            bank->by_key[bank->key_count++] = property;
        } else if (property->index_slot >= 0) {
            tw_bank_find(parser, TW_ERR_DAMAGED, 6, property->offset,
                         "the key \"%.*s\" is indexed twice, here and at byte %" PRIu64,
                         TW_BLOB_ARGUMENTS(property->key), previous->offset);
        }
    }
    return true;
}

bool tw_bank_read_index(tw_bank_parser *parser)
{
    read_entries(parser);
    return sort_keys(parser);
}

static int key_against_property(const void *key, const void *property)
{
    return tw_blob_compare(*(const tw_blob *)key, (*(const tw_bank_property *const *)property)->key);
}

const tw_bank_property *tw_bank_find_property(const tw_bank *bank, tw_blob key)
{
    const tw_bank_property *const *found =
        key.data != NULL && bank->key_count > 0
            ? bsearch(&key, bank->by_key, bank->key_count, sizeof(tw_bank_property *), key_against_property)
            : NULL;
    return found != NULL ? *found : NULL;
}

const tw_bank_property *tw_bank_property_at(const tw_bank *bank, size_t index)
{
    return bank != NULL && index < bank->property_count ? &bank->properties[index] : NULL;
}

tw_blob tw_bank_value(const tw_bank *bank, const char *key)
{
    const tw_bank_property *property =
        bank != NULL && key != NULL ? tw_bank_find_property(bank, tw_blob_text(key)) : NULL;
    return property != NULL ? property->value : (tw_blob){0};
}
