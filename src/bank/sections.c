// Finding the four sections, and walking their records: by size always, and as a tree where they are readable.
#include "bank/parser.h"

#include <inttypes.h>

enum { PLAIN_MARKER = 0x7FCA40FF, MODULE_MARKER = 0x7FCA41FF };

static const char *const ROLES[TW_SECTIONS] = {"f0", "duration", "timbre", "vocoder"};
static const char *const NAMED_BY[TW_SECTIONS] = {NULL, "model_duration", "model_timbre_pred", "model_vocoder"};

static bool is_section(const tw_bank_property *property)
{
    return property != NULL && property->value.size >= TW_SECTION_HEADER_SIZE &&
           tw_bytes_u32(tw_bytes_of(property->value), 0) == TW_SECTION_MAGIC;
}

/// Other generations end the key differently.
static const tw_bank_property *find_pitch_model(const tw_bank *bank)
{
    const tw_bank_property *found = tw_bank_find_property(bank, tw_blob_text("f0model-dds"));
    for (size_t i = 0; found == NULL && i < bank->key_count; i++) {
        if (tw_bytes_start_with(tw_bytes_of(bank->by_key[i]->key), "f0model") && is_section(bank->by_key[i])) {
            found = bank->by_key[i];
        }
    }
    return found;
}

static bool is_parametric(const tw_bank *bank)
{
    bool neural = false;
    for (size_t i = 1; i < TW_SECTIONS; i++) {
        neural = neural || tw_bank_find_setting(bank, NAMED_BY[i]) != NULL;
    }
    for (size_t i = 0; i < bank->key_count; i++) {
        neural = neural || is_section(bank->by_key[i]);
    }
    return !neural;
}

static const tw_bank_property *find_section(tw_bank_parser *parser, size_t number, bool settings_whole)
{
    const tw_bank *bank = parser->bank;
    const tw_bank_setting *setting = number > 0 ? tw_bank_find_setting(bank, NAMED_BY[number]) : NULL;
    const tw_bank_property *property =
        number > 0 ? tw_bank_find_property(bank, tw_bank_setting_text(bank, NAMED_BY[number])) : find_pitch_model(bank);
    if (is_section(property)) {
        return property;
    }
    const tw_bank_property *blob = tw_bank_find_property(bank, tw_blob_text(TW_SETTINGS_KEY));
    if (property != NULL) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 8, (uint64_t)(property->value.data - bank->file.data),
                     "section %zu starts with 0x%08" PRIX32 ", not 0x%08X and a second word", number,
                     tw_bytes_u32(tw_bytes_of(property->value), 0), (unsigned)TW_SECTION_MAGIC);
    } else if (setting != NULL) {
        tw_bank_find(parser, TW_ERR_INVALID, 8, setting->offset, "%s names no record of the chain", NAMED_BY[number]);
    } else if (number == 0) {
        tw_bank_find(parser, TW_ERR_INVALID, 8, TW_BANK_HEADER_SIZE,
                     "the chain has no f0model-dds, which is section 0");
    } else if (settings_whole && blob != NULL) {
        tw_bank_find(parser, TW_ERR_INVALID, 8, blob->offset, "the blob has no %s, which names section %zu",
                     NAMED_BY[number], number);
    }
    return NULL;
}

/// Returns the size of the record at `at`, with its header, or 0 if there is no whole one.
static size_t record_size_at(tw_bytes section, size_t at)
{
    const uint32_t marker = tw_bytes_u32(section, at);
    const uint64_t size = TW_RECORD_HEADER_SIZE + (uint64_t)tw_bytes_u32(section, at + 16);
    return (marker == PLAIN_MARKER || marker == MODULE_MARKER) && size <= section.size - at ? (size_t)size : 0;
}

/// Returns whether the records reach the section's last byte.
static bool read_records(tw_bank_parser *parser, tw_section *section, size_t number)
{
    const tw_bytes bytes = tw_bytes_of(section->view.value);
    size_t count = 0;
    size_t end = TW_SECTION_HEADER_SIZE;
    for (size_t size = 0; count <= TW_BANK_MAX_RECORDS && (size = record_size_at(bytes, end)) > 0; end += size) {
        count++;
    }
    tw_bank_allows(parser, count, TW_BANK_MAX_RECORDS, "records in a section");
    const uint32_t marker = tw_bytes_u32(bytes, end);
    if (end != bytes.size && marker != PLAIN_MARKER && marker != MODULE_MARKER) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 9, section->view.offset + end,
                     "record %zu of section %zu has the marker 0x%08" PRIX32 ", not 0x%08X or 0x%08X", count, number,
                     marker, (unsigned)PLAIN_MARKER, (unsigned)MODULE_MARKER);
    } else if (end != bytes.size) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 9, section->view.offset + end,
                     "record %zu of section %zu has a payload of %" PRIu32
                     " bytes and a header of 20, but %zu are left",
                     count, number, tw_bytes_u32(bytes, end + 16), bytes.size - end);
    }
    section->records = tw_bank_take(parser, count, sizeof(tw_record));
    for (size_t at = TW_SECTION_HEADER_SIZE; section->records != NULL && at < end; at += record_size_at(bytes, at)) {
        tw_bank_record *record = &section->records[section->view.record_count++].view;
        record->offset = section->view.offset + at;
        record->payload = tw_blob_of(tw_bytes_slice(bytes, at + TW_RECORD_HEADER_SIZE, tw_bytes_u32(bytes, at + 16)));
        if (section->view.form == TW_SECTION_READABLE) {
            memcpy(record->name, bytes.data + at + 4, 8);
            record->child_count = tw_bytes_u32(bytes, at + 12);
        }
    }
    return section->records != NULL && end == bytes.size;
}

static void check_name(tw_bank_parser *parser, const tw_bank_record *record)
{
    const size_t length = strlen(record->name);
    bool printable = length > 0;
    for (size_t i = 0; i < 8; i++) {
        printable =
            printable && (i < length ? record->name[i] >= ' ' && record->name[i] <= '~' : record->name[i] == '\0');
    }
    if (!printable) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 10, record->offset + 4,
                     "the name \"%s\" is not printable ASCII followed by NULs", record->name);
    }
}

/// Returns the index after the subtree at `index`, or TW_NO_RECORD after a fault.
static size_t walk_subtree(tw_bank_parser *parser, tw_section *section, size_t index, uint32_t depth)
{
    tw_record *record = &section->records[index];
    record->view.depth = depth;
    if (depth > TW_BANK_MAX_DEPTH) {
        tw_bank_find(parser, TW_ERR_LIMIT, 10, record->view.offset, "the tree is deeper than the limit of %d",
                     TW_BANK_MAX_DEPTH);
        return TW_NO_RECORD;
    }
    size_t next = index + 1;
    for (uint32_t child = 0; child < record->view.child_count && next != TW_NO_RECORD; child++) {
        if (next == section->view.record_count) {
            tw_bank_find(parser, TW_ERR_DAMAGED, 10, record->view.offset + 12,
                         "record %zu should have %" PRIu32 " children, but the section ends after %" PRIu32, index,
                         record->view.child_count, child);
            return TW_NO_RECORD;
        }
        next = walk_subtree(parser, section, next, depth + 1);
    }
    record->view.end = next;
    return next;
}

static void read_tree(tw_bank_parser *parser, tw_section *section)
{
    const size_t count = section->view.record_count;
    for (size_t i = 0; i < count; i++) {
        check_name(parser, &section->records[i].view);
    }
    if (count == 0) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 10, section->view.offset, "a readable section has no root record");
        return;
    }
    const size_t consumed = walk_subtree(parser, section, 0, 0);
    if (consumed < count) {
        tw_bank_find(parser, TW_ERR_DAMAGED, 10, section->records[consumed].view.offset,
                     "the tree takes %zu records, but the section has %zu", consumed, count);
    }
    section->view.has_tree = consumed == count;
}

void tw_bank_read_sections(tw_bank_parser *parser, bool settings_whole)
{
    tw_bank *bank = parser->bank;
    bank->info.parametric = is_parametric(bank);
    for (size_t number = 0; number < TW_SECTIONS && !bank->info.parametric; number++) {
        tw_section *section = &bank->sections[number];
        const tw_bank_property *property = find_section(parser, number, settings_whole);
        section->view.role = ROLES[number];
        if (property == NULL) {
            continue;
        }
        section->property = property;
        section->view = (tw_bank_section){ROLES[number],
                                          property->key,
                                          property->value,
                                          (uint64_t)(property->value.data - bank->file.data),
                                          tw_bytes_u32(tw_bytes_of(property->value), 4),
                                          0,
                                          false};
        const uint32_t form = section->view.form;
        if ((form == TW_SECTION_READABLE || form == TW_SECTION_SCRAMBLED) && read_records(parser, section, number) &&
            form == TW_SECTION_READABLE) {
            read_tree(parser, section);
        }
        tw_bank_read_payloads(parser, section);
    }
}

size_t tw_section_child(const tw_section *section, size_t parent, size_t which)
{
    if (!section->view.has_tree || parent == TW_NO_RECORD || which >= section->records[parent].view.child_count) {
        return TW_NO_RECORD;
    }
    size_t child = parent + 1;
    for (; which > 0; which--) {
        child = section->records[child].view.end;
    }
    return child;
}

const tw_bank_section *tw_bank_section_at(const tw_bank *bank, size_t section)
{
    return bank != NULL && section < TW_SECTIONS && !bank->info.parametric ? &bank->sections[section].view : NULL;
}

const tw_bank_record *tw_bank_record_at(const tw_bank *bank, size_t section, size_t index)
{
    return bank != NULL && section < TW_SECTIONS && index < bank->sections[section].view.record_count
               ? &bank->sections[section].records[index].view
               : NULL;
}
