// The header, the blocks that follow it, and the properties among them.
#include "bank/parser.h"
#include "base/text.h"

#include <inttypes.h>

enum { SMALLEST_BLOCK = 10, PROPERTY_FRAMING = 16 };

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
    if (parser->bank->info.version > TW_BANK_KNOWN_VERSION) {
        tw_warn(&parser->warnings, 4,
                "check 15: the format version is %" PRIu32 ", which is newer than Tonewright knows; it is read as %d",
                parser->bank->info.version, TW_BANK_KNOWN_VERSION);
    }
    const uint64_t stated = tw_bytes_u64(file, 8);
    if (stated != file.size) {
        // Other parsers read a file size of 0 as "not stated".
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
    const bool is_text = tw_is_text(tw_bytes_of(key)) && tw_is_text(tw_bytes_of(value));
    *block->property = (tw_bank_property){key, value, block->offset, block->size, hash_key(key), -1, is_text, false};
    // The keys that start with a dot name what is shown and exported as text, whatever its bytes.
    const bool counts_as_text = block->property->is_text || tw_bytes_start_with(tw_bytes_of(key), ".");
    tw_bank_allows_text(parser, key.size + (counts_as_text ? value.size : 0));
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
    size_t properties = 0;
    size_t end = TW_BANK_HEADER_SIZE;
    for (size_t size = 0; count <= TW_BANK_MAX_BLOCKS && (size = block_size_at(file, end)) > 0; end += size) {
        count++;
        properties += tw_bytes_u16(file, end + 4) == TW_BLOCK_PROPERTY;
    }
    tw_bank_allows(parser, count, TW_BANK_MAX_BLOCKS, "chain records");
    tw_bank_allows(parser, properties, TW_BANK_MAX_PROPERTIES, "properties");
    bank->blocks = tw_bank_take(parser, count, sizeof(tw_bank_block));
    // Allocate one extra, for a record that is cut off.
    bank->properties = tw_bank_take(parser, properties + 1, sizeof(tw_bank_property));
    if (bank->blocks == NULL || bank->properties == NULL) {
        return false;
    }
    for (size_t offset = TW_BANK_HEADER_SIZE; offset < end && !parser->stopped;
         offset += bank->blocks[bank->block_count++].size) {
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
    return end == file.size && count > 0 && !parser->stopped;
}

bool tw_bank_read_container(tw_bank_parser *parser)
{
    return read_header(parser) && read_blocks(parser) && tw_bank_read_index(parser);
}

bool tw_bank_salvage_container(tw_bank_parser *parser)
{
    tw_bank *bank = parser->bank;
    if (bank->block_count == 0) {
        return false;
    }
    const tw_bank_block *last = &bank->blocks[bank->block_count - 1];
    const tw_bytes rest = tw_bytes_from(bank->file, last->offset + last->size);
    tw_bank_block cut = {last->offset + last->size, tw_bytes_u32(rest, 0), tw_bytes_u16(rest, 4), NULL};
    if (cut.kind == TW_BLOCK_PROPERTY && rest.size >= PROPERTY_FRAMING + (size_t)tw_bytes_u16(rest, 6)) {
        read_property(parser, &cut);
    }
    bank->cut_property = cut.property;
    return tw_bank_read_index(parser);
}
