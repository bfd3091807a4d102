// The header, the blocks that follow it, the properties among them, and their index.
#include "bank/bank.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 10, PROPERTY_FRAMING = 16, INDEX_FRAMING = 18, INDEX_ENTRY_SIZE = 12 };

static uint32_t extend_hash(uint32_t hash, tw_blob key)
{
    for (size_t i = 0; i < key.size; i++) {
        const uint32_t byte = key.data[i];
        hash = (hash ^ (byte < 0x80 ? byte : byte | 0xFFFFFF00U)) * 0x01000193U;
    }
    return hash;
}

/// FNV-1a, over bytes that are sign-extended.
static uint32_t hash_key(tw_blob key)
{
    const uint32_t basis = 0x811C9DC5U;
    const uint32_t hash = extend_hash(basis, key);
    return hash != 0 ? hash : extend_hash(extend_hash(basis, tw_blob_text(" ")), key);
}

static bool is_text(tw_blob blob)
{
    for (tw_bytes rest = tw_bytes_of(blob); rest.size > 0;) {
        const size_t length = tw_utf8_length(rest);
        if (length == 0 || (rest.data[0] < ' ' && !(rest.data[0] >= '\t' && rest.data[0] <= '\r'))) {
            return false;
        }
        rest = tw_bytes_from(rest, length);
    }
    return true;
}

static bool read_header(tw_bank_parser *parser)
{
    const tw_bytes file = parser->bank->file;
    if (tw_bytes_u32(file, 0) != TW_BANK_MAGIC) {
        tw_bank_find(parser, TW_ERR_UNKNOWN_FORMAT, 1, 0,
                     "this is not a voicebank: its magic is 0x%08" PRIX32 ", not 0x%08X", tw_bytes_u32(file, 0),
                     (unsigned)TW_BANK_MAGIC);
        return false;
    }
    if (file.size < TW_BANK_HEADER_SIZE) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 1, file.size,
                     "the file has %zu bytes and its header needs %d; it is cut off", file.size, TW_BANK_HEADER_SIZE);
        return false;
    }
    parser->bank->info.version = tw_bytes_u32(file, 4);
    const uint64_t stated = tw_bytes_u64(file, 8);
    if (stated != file.size) {
        // Other parsers take 0 for "not stated".
        tw_bank_find(parser, stated == 0 && file.size > TW_BANK_HEADER_SIZE ? TW_ERR_UNSUPPORTED : TW_ERR_DAMAGED, 1, 8,
                     "the header gives a size of %" PRIu64 " bytes, but the file has %zu%s", stated, file.size,
                     stated > file.size ? "; it is cut off" : "");
    }
    return true;
}

/// Returns the size of the block at `offset`, or 0 if it does not fit in the file.
static size_t block_size_at(tw_bytes file, size_t offset)
{
    const size_t size = tw_bytes_u32(file, offset);
    return offset < file.size && size >= SMALLEST_BLOCK && size <= file.size - offset ? size : 0;
}

static void read_property(tw_bank_parser *parser, tw_bank_block *block)
{
    tw_bank *bank = parser->bank;
    const tw_bytes bytes = tw_bytes_slice(bank->file, block->offset, block->size);
    const size_t key_size = tw_bytes_u16(bytes, 6);
    const uint64_t value_size = tw_bytes_u32(bytes, 8 + key_size);
    if (PROPERTY_FRAMING + key_size + value_size != block->size) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 3, block->offset,
                     "a record has %zu bytes, but its key of %zu and value of %" PRIu64 " need %" PRIu64, block->size,
                     key_size, value_size, PROPERTY_FRAMING + key_size + value_size);
        return;
    }
    const tw_blob key = tw_blob_of(tw_bytes_slice(bytes, 8, key_size));
    const tw_blob value = tw_blob_of(tw_bytes_slice(bytes, 12 + key_size, (size_t)value_size));
    block->property = &bank->properties[bank->property_count++];
    *block->property = (tw_bank_property){
        key, value, block->offset, block->size, hash_key(key), -1, is_text(key) && is_text(value), false};
}

/// `end` is where the whole blocks stop. With none, the index is the one that is missing.
static void check_remainder(tw_bank_parser *parser, size_t end, bool is_index)
{
    const char *what = is_index ? "the index" : "a record";
    const tw_bytes file = parser->bank->file;
    const size_t left = file.size - end;
    if (left < SMALLEST_BLOCK && (left > 0 || is_index)) {
        tw_bank_find(parser, TW_ERR_DAMAGED, is_index ? 2 : 4, end,
                     "the file ends with %zu bytes that are too few for %s", left, what);
    } else if (left > 0) {
        tw_bank_find(parser, TW_ERR_DAMAGED, is_index ? 2 : 4, end,
                     "%s gives its size as %" PRIu32 ", which is not between %d and the %zu bytes that are left", what,
                     tw_bytes_u32(file, end), SMALLEST_BLOCK, left);
    }
}

/// Each closing size is checked against its opening one, so the chain also walks backwards. Returns whether it reaches
/// the end of the file.
static bool read_blocks(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    const tw_bytes file = bank->file;
    size_t count = 0;
    size_t end = TW_BANK_HEADER_SIZE;
    for (size_t size = 0; (size = block_size_at(file, end)) > 0; end += size) {
        count++;
    }
    bank->blocks = tw_bank_take(parser, count, sizeof(tw_bank_block), TW_BANK_MAX_BLOCKS, "chain records");
    // The spare one is for a record that is cut off.
    bank->properties =
        bank->blocks != NULL ? tw_bank_take(parser, count + 1, sizeof(tw_bank_property), SIZE_MAX, "") : NULL;
    if (bank->properties == NULL) {
        return false;
    }
    for (size_t offset = TW_BANK_HEADER_SIZE; offset < end; offset += bank->blocks[bank->block_count++].size) {
        tw_bank_block *block = &bank->blocks[bank->block_count];
        *block = (tw_bank_block){offset, block_size_at(file, offset), tw_bytes_u16(file, offset + 4), NULL};
        const bool first = bank->block_count == 0;
        const uint32_t closing = tw_bytes_u32(file, offset + block->size - 4);
        if (closing != block->size) {
            tw_bank_find(parser, TW_ERR_DAMAGED, first ? 2 : 3, offset + block->size - 4,
                         "the %s at byte %zu opens with a size of %zu, but closes with %" PRIu32,
                         first ? "index" : "record", offset, block->size, closing);
        }
        if (first && block->kind != TW_BLOCK_INDEX) {
            tw_bank_find(parser, TW_ERR_DAMAGED, 2, offset + 4, "the index's kind is 0x%" PRIX32 ", not 0x%X",
                         block->kind, (unsigned)TW_BLOCK_INDEX);
        } else if (block->kind == TW_BLOCK_PROPERTY) {
            read_property(parser, block);
        }
    }
    check_remainder(parser, end, count == 0);
    return end == file.size && count > 0;
}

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

static void read_index(tw_bank_parser *parser)
{
    const tw_bank *bank = parser->bank;
    int32_t slot = 0;
    for (const tw_bank_block *block = bank->blocks; block != NULL && block->size >= INDEX_FRAMING;) {
        const size_t link_at = block->offset + block->size - 12;
        size_t at = block->offset + 6;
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
    bank->by_key = tw_bank_take(parser, bank->property_count, sizeof(tw_bank_property *), SIZE_MAX, "");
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

bool tw_bank_read_container(tw_bank_parser *parser)
{
    if (!read_header(parser) || !read_blocks(parser)) {
        return false;
    }
    read_index(parser);
    return sort_keys(parser);
}

bool tw_bank_salvage_container(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    if (bank->properties == NULL || bank->block_count == 0 || bank->by_key != NULL) {
        return false;
    }
    const tw_bank_block *last = &bank->blocks[bank->block_count - 1];
    const tw_bytes rest = tw_bytes_from(bank->file, last->offset + last->size);
    tw_bank_block cut = {last->offset + last->size, tw_bytes_u32(rest, 0), tw_bytes_u16(rest, 4), NULL};
    if (cut.kind == TW_BLOCK_PROPERTY && rest.size >= PROPERTY_FRAMING + (size_t)tw_bytes_u16(rest, 6)) {
        read_property(parser, &cut);
    }
    bank->cut_property = cut.property;
    read_index(parser);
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
    return index < bank->property_count ? &bank->properties[index] : NULL;
}

tw_blob tw_bank_value(const tw_bank *bank, const char *key)
{
    const tw_bank_property *property = tw_bank_find_property(bank, tw_blob_text(key));
    return property != NULL ? property->value : (tw_blob){0};
}
