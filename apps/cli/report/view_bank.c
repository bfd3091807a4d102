// What a bank's file says of it.
#include "cli/report/bank_text.h"
#include "cli/report/facts.h"

static phrase property_of(const report_source *source, const char *key)
{
    return bank_value_text(tw_bank_value(source->bank, key));
}

static phrase digest_of(const tw_bank *bank, tw_digest which)
{
    char hex[TW_DIGEST_TEXT_SIZE];
    tw_bank_digest(bank, which, hex);
    return phrase_of("%.12s%s", hex, hex[0] != '\0' ? "…" : "");
}

static fact_sheet sheet_of(const report_source *source)
{
    const tw_bank_info *info = tw_bank_get_info(source->bank);
    return (fact_sheet){{
        {"Name", property_of(source, ".name")},
        {"Vendor", property_of(source, ".vendor")},
        {"Version", property_of(source, ".version")},
        {"Language", property_of(source, ".language")},
        {"Phoneset", property_of(source, ".phoneset")},
        {"Languages", property_of(source, ".multi")},
        {"Styles", property_of(source, ".timbre_styles")},
        {"Format", phrase_of("%s, NOFS version %u%s", info->parametric ? "Parametric" : "Neural",
                             (unsigned)info->version, source->packaged ? ", in a package" : "")},
        {"Size", phrase_counted(source->file.size, "byte")},
        {"Backbone SHA-256", digest_of(source->bank, TW_DIGEST_BACKBONE)},
        {"Vocoder MD5", digest_of(source->bank, TW_DIGEST_SING_MODEL)},
    }};
}

void view_bank_facts(tw_buffer *page, const source_list *banks)
{
    facts_draw(page, banks, sheet_of);
}
