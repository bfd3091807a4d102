// The commands on voicebanks.
#include "support/bank_writer.h"
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <json.h>

/// a and b share a backbone and the style Soft; c has another backbone.
static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("banks");
    bank_recipe recipe = default_bank_recipe();
    save_bank("a.nofs", recipe);
    recipe.name = "Other \x1B";
    recipe.voice_seed++;
    recipe.styles = (const char *const[]){"Airy", "Clear", "Soft", NULL};
    save_bank("b.nofs", recipe);
    recipe.name = "Third";
    recipe.backbone_seed++;
    save_bank("c.nofs", recipe);
    return 0;
}

static void info_sums_up_a_bank_and_shows_more_when_asked(void **state)
{
    (void)state;
    run("cp a.nofs bank.bin && tonewright info bank.bin >out && "
        "grep \"total  *$(wc -c <a.nofs)$\" out && cat out",
        0, NULL);
    assert_contains(printed, "Styles             Soft, Power\n");
    assert_contains(printed, "Backbone SHA-256");
    static const char *const views[][2] = {
        {"tonewright info a.nofs --chain", ".name: Test Voice\n"},
        {"tonewright info a.nofs --config", "model_timbre_arch: dds\n"},
        {"tonewright info a.nofs --tree | grep -e Section -e _stb", "by shape only"},
        {"tonewright info a.nofs --network | grep modl1", ", kernel "},
        {"tonewright info a.nofs --dictionaries | grep -A1 Dictionary", " -> "},
        {"tonewright info a.nofs --tensors", "At -32768"},
    };
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        run(views[i][0], 0, NULL);
        assert_contains(printed, views[i][1]);
    }
    run("tonewright info . | grep -o -e '^Backbone' -e '[abc].nofs' | tr '\\n' ' '", 0, NULL);
    assert_contains(printed, "Backbone a.nofs b.nofs ");
    assert_contains(printed, "Backbone c.nofs ");
}

static void the_json_budget_sums_to_the_file(void **state)
{
    (void)state;
    run("tonewright info --json --chain --tree --dictionaries --tensors a.nofs >a.json", 0, NULL);
    json_object *rows = json_object_from_file("a.json");
    json_object *row = json_object_array_get_idx(rows, 0);
    int64_t total = 0;
    json_object_iter part;
    json_object_object_foreachC (json_object_object_get(row, "budget"), part) {
        total += json_object_get_int64(part.val);
    }
    assert_true(total > 0);
    assert_int_equal(total, json_object_get_int64(json_object_object_get(row, "file_size")));
    static const char *const expected[][2] = {{"/properties/.name", "Test Voice"},
                                              {"/styles/1/name", "Power"},
                                              {"/per_voice/pitch/record", "13"},
                                              {"/sections/2/record_list/0/depth", "0"},
                                              {"/chain/0/offset", "4112"}};
    assert_json_has(row, expected, COUNT_OF(expected));
    json_object_put(rows);
}

static void other_kinds_of_file_say_what_they_are(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.parametric = true;
    save_bank("old.nofs", recipe);
    save_quoted("amp.nam", FILTER(""));
    run("tonewright info old.nofs", 0, NULL);
    assert_contains(printed, "Parametric voicebank");
    run("tonewright voice show old.nofs", 1, "no per-voice arrays");
    run("tonewright voice export a.nofs -o flat.nofs && tonewright info flat.nofs", 0, NULL);
    assert_contains(printed, "an editor's voice JSON");
    run("tonewright convert a.nofs a.namb", 1, "this is a voicebank");
    run("tonewright diff a.nofs amp.nam", 2, "not a voicebank");
    run("tonewright export amp.nam a.safetensors --raw", 2, "for a voicebank");
    run("echo text >bad.svpk && tonewright info bad.svpk", 1, "not a voicebank");
}

static void verify_and_diff_report_on_banks(void **state)
{
    (void)state;
    run("tonewright verify a.nofs b.nofs && tonewright diff a.nofs a.nofs", 0, NULL);
    run("head -c 5000 a.nofs >cut.nofs && tonewright verify cut.nofs", 1, "check 1: ");
    assert_contains(complaints, "(at byte 8)");
    run("tonewright diff a.nofs b.nofs", 1, NULL);
    assert_contains(printed, "Backbone: the same\n");
    assert_contains(printed, "  pitch: distance ");
    assert_contains(printed, "  Power: only in A\n");
    assert_contains(printed, "differ only in v4: records ");
    run("tonewright diff a.nofs c.nofs | head -2", 0, NULL);
    assert_string_equal(printed, "The banks differ.\nBackbone: different\n");
}

static void another_guess_at_the_pitch_vector_shifts_no_other_record(void **state)
{
    (void)state;
    built_bank bank = build_bank(default_bank_recipe());
    bank.data[bank.pitch.payload_offset]--;
    save_bytes("odd.nofs", bank.data, bank.size);
    free_bank(&bank);
    run("tonewright diff a.nofs odd.nofs | grep -A9 Section", 0, "");
    assert_string_equal(printed, "Section 0:\n  1 other records differ, or are in only one bank: records 13\n");
}

static void the_three_readings_export_differently(void **state)
{
    (void)state;
    run("tonewright export a.nofs 1 && tonewright export a.nofs 2 --reading reference && tonewright export a.nofs 3 "
        "--raw && "
        "! cmp -s 1 2 && grep -aq I16 3 && ! grep -aq I16 1",
        0, NULL);
}

static void edits_change_the_chosen_arrays_and_can_be_undone(void **state)
{
    (void)state;
    run("tonewright voice copy --from b.nofs a.nofs -o new.nofs && tonewright verify new.nofs", 0, NULL);
    run("tonewright diff a.nofs new.nofs | cut -d: -f1 | tr -d '\\n'", 0, NULL);
    assert_string_equal(printed, "The banks differ.BackbonePer-voice arrays  pitch  base  default");
    run("tonewright voice export a.nofs >a.json && tonewright voice apply new.nofs a.json -o back.nofs && cmp a.nofs "
        "back.nofs",
        0, NULL);
    run("tonewright voice blend a.nofs b.nofs -o half.nofs && ! cmp -s half.nofs new.nofs && ! cmp -s half.nofs a.nofs "
        "&& "
        "tonewright voice blend a.nofs b.nofs --amount 1 -o whole.nofs && cmp whole.nofs new.nofs",
        0, NULL);
    run("tonewright voice copy --from b.nofs a.nofs -o new.nofs --parts styles", 0, "no \"Power\"");
    run("tonewright diff a.nofs new.nofs | cut -d: -f1 | tr -d '\\n'", 0, NULL);
    assert_string_equal(printed, "The banks differ.BackbonePer-voice arrays  Soft");
    run("tonewright voice copy --from b.nofs a.nofs -o two.nofs --parts pitch,base --parts default && cmp two.nofs "
        "whole.nofs",
        0, NULL);
    run("sed 's/\"pitch\": \"......../\"pitch\": \"0000C07F/' a.json >nan.json && tonewright verify nan.json", 1,
        "31 are finite");
    run("tonewright voice apply b.nofs nan.json -o new.nofs", 1, "b.nofs: the other voice's \"pitch\"");
    run("tonewright voice show a.json", 0, NULL);
    assert_contains(printed, "style Power\n");
}

static void a_refused_edit_writes_nothing(void **state)
{
    (void)state;
    run("tonewright voice copy --from c.nofs a.nofs -o new.nofs", 1, "another backbone");
    run("tonewright voice export c.nofs >../c.json && tonewright voice apply a.nofs ../c.json -o new.nofs", 1,
        "another backbone");
    run("tonewright voice copy --from b.nofs a.nofs -o a.nofs", 1, "the same file as");
    run("tonewright voice copy --from b.nofs a.nofs", 2, "-o OUT.nofs");
    run("tonewright voice copy b.nofs a.nofs -o new.nofs", 2, "--from");
    run("tonewright voice copy --from b.nofs a.nofs -o new.nofs --parts pitch,tone", 2, "--parts takes");
    run("tonewright voice export a.nofs b.nofs", 2, "one BANK");
    run("tonewright voice export a.nofs -o b.nofs", 1, "will not be replaced");
    run("LC_ALL=C ls -A", 0, NULL);
    assert_string_equal(printed, "a.nofs\nb.nofs\nc.nofs\n");
}

static void the_numbers_that_show_prints_can_be_applied(void **state)
{
    (void)state;
    built_bank odd = build_bank(default_bank_recipe());
    poke_bank_float(&odd, odd.base.values_offset, -0.0F);
    poke_bank_float(&odd, odd.base.values_offset + 4, 0x1p-149F);
    save_bytes("odd.nofs", odd.data, odd.size);
    free_bank(&odd);
    run("tonewright voice show --json --values odd.nofs >odd.json && "
        "tonewright voice copy --from b.nofs a.nofs --parts all -o mixed.nofs && "
        "tonewright voice apply mixed.nofs odd.json -o back.nofs && cmp odd.nofs back.nofs",
        0, "");
    run("tonewright voice apply c.nofs odd.json -o no.nofs", 1, "another backbone");
    static const char *const wrong[][2] = {{"{'pitch':[1,2]}", "has 2 floats, but this bank's has 32"},
                                           {"{'per_voice':{'base':{'values':[1,'2']}}}", "per_voice.base.values[1]"},
                                           {"{'styles':[{'name':'Soft','values':[1e39]}]}", "styles[0].values[0]"},
                                           {"{'timing':[]}", "timing: must not be an empty list"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        save_quoted("wrong.json", wrong[i][0]);
        run("tonewright voice apply a.nofs wrong.json -o no.nofs; test $? = 1 && test ! -e no.nofs", 0, wrong[i][1]);
    }
}

static void a_style_is_taken_from_one_of_another_name(void **state)
{
    (void)state;
    run("tonewright voice copy --from b.nofs a.nofs --style Airy=Power -o new.nofs && "
        "tonewright voice export b.nofs | sed s/Airy/Power/ | sed s/Soft/Other/ >b.json && "
        "tonewright voice apply a.nofs b.json --parts styles -o renamed.nofs 2>/dev/null && cmp new.nofs renamed.nofs "
        "&& "
        "! cmp -s new.nofs a.nofs",
        0, NULL);
    run("tonewright voice blend a.nofs b.nofs --style Airy=Power --parts pitch -o new.nofs --force && "
        "tonewright diff a.nofs new.nofs | grep distance | cut -d: -f1",
        0, NULL);
    assert_string_equal(printed, "  pitch\n  Power\n");
    run("tonewright voice blend a.nofs b.nofs --style Power=Airy -o no.nofs", 1,
        "no style \"Power\"; it has Airy, Clear, Soft");
    run("tonewright voice blend a.nofs b.nofs --style Airy -o no.nofs", 2, "THEIRS=OURS");
    run("tonewright voice blend a.nofs b.nofs --style Airy=Soft --style Clear=Soft -o no.nofs", 2, "both go into");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(info_sums_up_a_bank_and_shows_more_when_asked, enter_new_folder),
        cmocka_unit_test_setup(the_json_budget_sums_to_the_file, enter_new_folder),
        cmocka_unit_test_setup(other_kinds_of_file_say_what_they_are, enter_new_folder),
        cmocka_unit_test_setup(verify_and_diff_report_on_banks, enter_new_folder),
        cmocka_unit_test_setup(another_guess_at_the_pitch_vector_shifts_no_other_record, enter_new_folder),
        cmocka_unit_test_setup(the_three_readings_export_differently, enter_new_folder),
        cmocka_unit_test_setup(edits_change_the_chosen_arrays_and_can_be_undone, enter_new_folder),
        cmocka_unit_test_setup(the_numbers_that_show_prints_can_be_applied, enter_new_folder),
        cmocka_unit_test_setup(a_style_is_taken_from_one_of_another_name, enter_new_folder),
        cmocka_unit_test_setup(a_refused_edit_writes_nothing, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
