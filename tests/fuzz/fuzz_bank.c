// .nofs voicebanks. Their sizes nest three deep, so the mutator changes one part and makes those around it follow.
#include "fuzz/bank_checks.h"
#include "fuzz/mutants.h"
#include "support/bank_writer.h"

enum { FILE_HEADER_SIZE = 16, PROPERTY_FRAMING = 16, SECTION_HEADER_SIZE = 8, SECTION_MAGIC = 0x7FCA00FF };
enum { AT_FILE_SIZE = 8, AT_KEY_SIZE = 6, AT_KEY = 8, AT_CHILD_COUNT = 12, AT_PAYLOAD_SIZE = 16 };

static void add_to_u32(written file, size_t offset, size_t amount)
{
    put_u32(file, offset, tw_bytes_u32(bytes_of(file), offset) + amount);
}

/// Returns the size of the property at `offset`, or 0 if there is no whole one.
static size_t property_size(tw_bytes file, size_t offset)
{
    const size_t key_size = tw_bytes_u16(file, offset + AT_KEY_SIZE);
    const size_t size = PROPERTY_FRAMING + key_size + tw_bytes_u32(file, offset + AT_KEY + key_size);
    return size == tw_bytes_u32(file, offset) && offset + size <= file.size ? size : 0;
}

static size_t record_size(tw_bytes section, size_t offset)
{
    const size_t size = BANK_RECORD_HEADER_SIZE + (size_t)tw_bytes_u32(section, offset + AT_PAYLOAD_SIZE);
    return offset + size <= section.size ? size : 0;
}

static size_t index_end(tw_bytes file)
{
    return tw_bytes_slice(file, 0, FILE_HEADER_SIZE + (size_t)tw_bytes_u32(file, FILE_HEADER_SIZE)).size;
}

/// Changes, repeats, removes or ends at a record. Its parent is taken to be the last one before it that has children.
static written mutate_section(tw_bytes value, rng *random)
{
    size_t chosen = 0;
    size_t parent = 0;
    for (size_t at = SECTION_HEADER_SIZE, seen = 0, latest = at; record_size(value, at) > 0;
         at += record_size(value, at)) {
        if (rng_between(random, 0, seen++) == 0) {
            chosen = at;
            parent = latest;
        }
        latest = tw_bytes_u32(value, at + AT_CHILD_COUNT) > 0 ? at : latest;
    }
    if (chosen == 0 || rng_chance(random, 0.05)) {
        return chosen > 0 && rng_chance(random, 0.5) ? copy_of(tw_bytes_slice(value, 0, chosen)) : mutate_bytes(value);
    }
    written section = copy_of(value);
    const tw_bytes record = tw_bytes_slice(value, chosen, record_size(value, chosen));
    const tw_bytes payload = tw_bytes_from(record, BANK_RECORD_HEADER_SIZE);
    const size_t roll = rng_between(random, 0, 7);
    if (roll < 2) {
        splice(&section, chosen, roll * record.size, tw_bytes_slice(record, 0, (1 - roll) * record.size));
        add_to_u32(section, parent + AT_CHILD_COUNT, 1 - 2 * roll);
    } else if (roll == 2) {
        LLVMFuzzerMutate(section.data + chosen + 4, 12, 12);
    } else {
        const written mutant = mutate_bytes(payload);
        splice(&section, chosen + BANK_RECORD_HEADER_SIZE, payload.size, bytes_of(mutant));
        put_u32(section, chosen + AT_PAYLOAD_SIZE, mutant.size);
        free(mutant.data);
    }
    return section;
}

static void mutate_property(written *file, size_t offset, rng *random)
{
    const size_t size = property_size(bytes_of(*file), offset);
    const size_t value_at = offset + AT_KEY + tw_bytes_u16(bytes_of(*file), offset + AT_KEY_SIZE) + 4;
    const tw_bytes value = tw_bytes_slice(bytes_of(*file), value_at, offset + size - 4 - value_at);
    const written mutant =
        tw_bytes_u32(value, 0) == SECTION_MAGIC ? mutate_section(value, random) : mutate_bytes(value);
    const size_t growth = mutant.size - value.size;
    splice(file, value_at, value.size, bytes_of(mutant));
    free(mutant.data);
    put_u32(*file, offset, size + growth);
    put_u32(*file, value_at - 4, mutant.size);
    put_u32(*file, value_at + mutant.size, size + growth);
    for (size_t at = BANK_INDEX_START + 4; at + 8 < index_end(bytes_of(*file)); at += BANK_INDEX_ENTRY_SIZE) {
        add_to_u32(*file, at, tw_bytes_u32(bytes_of(*file), at) > offset ? growth : 0);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    rng random = {seed};
    const tw_bytes original = {data, size};
    size_t chosen = 0;
    // Larger properties have more in them to change.
    for (size_t at = index_end(original), seen = 0, length = 0; (length = property_size(original, at)) > 0;
         at += length) {
        seen += length;
        chosen = rng_between(&random, 1, seen) <= length ? at : chosen;
    }
    if (rng_chance(&random, 0.02)) {
        return rng_between(&random, 0, size >> rng_between(&random, 0, 9));
    }
    if (chosen == 0 || rng_chance(&random, 0.2)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    written file = copy_of(original);
    mutate_property(&file, chosen, &random);
    return deliver_mutant(file, data, size, most);
}

/// The file's size, and each key's hash in the index.
static void repair(written file)
{
    const tw_bytes bytes = bytes_of(file);
    put_u32(file, AT_FILE_SIZE, file.size);
    for (size_t at = BANK_INDEX_START; at + BANK_INDEX_ENTRY_SIZE < index_end(bytes); at += BANK_INDEX_ENTRY_SIZE) {
        const size_t offset = tw_bytes_u32(bytes, at + 4);
        if (offset > 0 && property_size(bytes, offset) > 0) {
            const tw_bytes key = tw_bytes_slice(bytes, offset + AT_KEY, tw_bytes_u16(bytes, offset + AT_KEY_SIZE));
            put_u32(file, at, bank_key_hash(key.data, key.size));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const written file = begin_input(data, size);
    if (rng_chance(&dice, 0.95)) {
        repair(file);
    }
    check_bank_file(bytes_of(file));
    free(file.data);
    return 0;
}
