// The span trees of sound and damaged files: they tile, they stay small enough to draw, and their marks are in place.
#include "cli/report/bank_marks.h"
#include "support/bank_writer.h"
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/random_model.h"
#include "support/rng.h"
#include "support/shell.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

#ifdef TW_SANITIZED
enum { MODEL_SEEDS = 21, DAMAGES_PER_BANK = 2 }; // Still every kind of model in every format, and every quirk.
#else
enum { MODEL_SEEDS = 42, DAMAGES_PER_BANK = 4 };
#endif

static tw_error error;

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("byte_map");
    return 0;
}

/// Returns NULL if there is nothing to draw. Each file needs a name of its own while it is open.
static report_source *open_bytes(const char *name, const uint8_t *data, size_t size)
{
    save_bytes(name, data, size);
    report_source *source = NULL;
    const report_options options = {.is_bank = strstr(name, ".nofs") != NULL, .quality = 1};
    const tw_status status = report_open(name, &options, &source, &error);
    assert_int_equal(status == TW_OK, source != NULL);
    if (source == NULL && strstr(error.message, "bug") != NULL) {
        fail_msg("%s", error.message);
    }
    return source;
}

/// Walks the leaves in order, which is another way to the same truth as the generator's own check.
static uint64_t assert_drawable(const span_node *node, uint64_t reached)
{
    assert_int_equal(node->offset, reached);
    assert_true(node->size > 0 && node->part_count <= SPAN_MOST_BOXES && node->kind < SPAN_MIXED);
    reached += node->first == NULL ? node->size : 0;
    for (const span_node *part = node->first; part != NULL; part = part->next) {
        assert_int_equal(part->marks & ~node->marks, 0);
        reached = assert_drawable(part, reached);
    }
    assert_int_equal(reached, node->offset + node->size);
    return reached;
}

static const span_node *leaf_at(const report_source *source, uint64_t offset, phrase *path)
{
    const span_node *node = source->spans.root;
    while (node->first != NULL) {
        for (node = node->first; offset >= node->offset + node->size;) {
            node = node->next;
        }
        phrase_append(path, "/", node->run_count > 0 ? "" : node->name);
    }
    return node;
}

static void assert_leaf(const report_source *source, uint64_t offset, const char *expected_path, unsigned marks)
{
    phrase path = {""};
    const span_node *leaf = leaf_at(source, offset, &path);
    if (expected_path != NULL) {
        assert_string_equal(path.text, expected_path);
    }
    assert_int_equal(leaf->marks, marks);
}

static void assert_note(const report_source *source, uint64_t offset, const char *expected)
{
    const char *note = leaf_at(source, offset, &(phrase){""})->note;
    assert_string_equal(note != NULL ? note : "", expected);
}

static tw_status check_spans(const tw_span *spans, size_t count, bool damaged)
{
    span_tree tree = {0};
    for (size_t i = 0; i < count; i++) {
        span_tree_add(&tree, &spans[i]);
    }
    if (damaged) {
        span_tree_fill_gaps(&tree);
    }
    const tw_status status = span_tree_check(&tree, 10, &error);
    span_tree_free(&tree);
    return status;
}

static void a_level_that_does_not_tile_is_an_error(void **state)
{
    (void)state;
    static const struct {
        uint64_t offset, size;
        tw_status if_sound, if_damaged;
    } last_part[] = {{6, 4, TW_OK, TW_OK},
                     {7, 3, TW_ERR_INVALID, TW_OK},
                     {6, 3, TW_ERR_INVALID, TW_OK},
                     {5, 5, TW_ERR_INVALID, TW_ERR_INVALID},
                     {6, 5, TW_ERR_INVALID, TW_ERR_INVALID}};
    for (size_t i = 0; i < COUNT_OF(last_part); i++) {
        const tw_span spans[] = {{"file", 0, 10, 0, .parent = 0},
                                 {"a", 0, 2, 1, .parent = 0},
                                 {"b", 2, 8, 2, .parent = 0},
                                 {"c", 2, 4, 3, .parent = 2},
                                 {"d", last_part[i].offset, last_part[i].size, 4, .parent = 2}};
        assert_int_equal(check_spans(spans, COUNT_OF(spans), false), last_part[i].if_sound);
        assert_int_equal(check_spans(spans, COUNT_OF(spans), true), last_part[i].if_damaged);
    }
    assert_contains(error.message, "the parts of \"b\" reach byte 11 where they should reach 10");
    assert_int_equal(check_spans(&(tw_span){"file", 0, 9, 0, .parent = 0}, 1, false), TW_ERR_INVALID);
}

static uint64_t count_parts(const span_node *node)
{
    uint64_t count = 0;
    for (const span_node *part = node->first; part != NULL; part = part->next) {
        assert_true(part->run_count == 0 || part->first == NULL || count_parts(part) == part->run_count);
        count += part->run_count > 0 ? part->run_count : 1;
    }
    return count;
}

static void runs_account_for_every_part_of_any_list(void **state)
{
    (void)state;
    static const char *const names[] = {"record 1", "setting: x", "header", "text property: y"};
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        const size_t count = seed < 4 ? SPAN_MOST_KEPT - 1 + seed * seed : rng_between(&random, 1, 400);
        span_tree tree = {0};
        span_tree_add(&tree, &(tw_span){"file", 0, 3 * count, 0, .parent = 0});
        const double variety = pow(rng_uniform(&random, 0, 1), 6);
        for (size_t i = 0; i < count; i++) {
            const char *name = names[rng_chance(&random, variety) ? rng_between(&random, 1, 3) : 0];
            span_tree_add(&tree, &(tw_span){name, 3 * i, 3, i + 1, .parent = 0});
        }
        span_tree_mark(&tree, MARK_FAULT, rng_between(&random, 0, 3 * count - 1), 1, NULL, NULL);
        span_tree_group(&tree);
        assert_drawable(tree.root, 0);
        assert_int_equal(count_parts(tree.root), count);
        span_tree_free(&tree);
    }
}

/// A rate too low to measure at keeps these tests to the bytes.
static written random_namb(random_kind kind, uint64_t seed, tw_format format)
{
    json_object *json = random_model(kind, seed);
    json_object_object_add(json, "sample_rate", json_object_new_int(1000));
    const char *text = json_object_to_json_string(json);
    tw_model *model = NULL;
    written file = {0};
    const tw_write_options options = options_for(format, NULL);
    if (tw_model_load_memory(text, strlen(text), NULL, &model, NULL) == TW_OK) {
        tw_model_write(model, &options, collect_bytes, &file, NULL);
    }
    tw_model_free(model);
    json_object_put(json);
    return file;
}

/// Returns whether the file was drawn with a fault.
static bool assert_maps(const char *name, const uint8_t *data, size_t size)
{
    report_source *source = open_bytes(name, data, size);
    const bool faulty = source != NULL && report_has_faults(source);
    if (source != NULL) {
        assert_int_equal(assert_drawable(source->spans.root, 0), size);
        assert_true(faulty || source->model != NULL || source->bank != NULL);
        written page = {0};
        assert_int_equal(report_write(&source, 1, collect_bytes, &page, &error), TW_OK);
        free(page.data);
    }
    report_close(source);
    return faulty;
}

static void models_tile_whole_cut_off_and_spoilt(void **state)
{
    (void)state;
    size_t files = 0;
    size_t faults = 0;
    for (uint64_t seed = 0; seed < MODEL_SEEDS; seed++) {
        const tw_format format = (tw_format)(seed % 3);
        written file = random_namb((random_kind)(seed % RANDOM_KIND_COUNT), seed, format);
        if (file.size == 0) {
            continue;
        }
        files++;
        rng random = {seed};
        assert_false(assert_maps("model.namb", file.data, file.size));
        assert_true(assert_maps("model.namb", file.data, rng_between(&random, 4, file.size - 1)));
        // Sealing the damage in gets it past the checksum, to the parser.
        for (size_t i = 0; i < 4; i++) {
            file.data[rng_between(&random, 80, file.size < 260 ? file.size - 1 : 259)] ^=
                (uint8_t)(1U << (seed + i) % 8);
            const uLong crc = crc32_z(crc32_z(0, file.data, 24), file.data + 28, file.size - 28);
            namb_put_u32(&(namb_file){file.data, file.size, 0}, 24, (uint32_t)crc);
            faults += assert_maps("model.namb", file.data, file.size);
        }
        free(file.data);
    }
    assert_true(files >= MODEL_SEEDS / 2 - 1 && faults >= 2 * files);
}

static void a_model_is_mapped_down_to_its_fields_and_tensors(void **state)
{
    (void)state;
    static const float weights[] = {1, 2, 3, 4, 5, 6, 7, 8};
    char *json =
        unquote("{'version':'0.5.4','architecture':'WaveNet','config':{'layers':[" ARRAY("") "],'head_scale':8}}");
    namb_file file = namb_from_parts(2, 0, json, 3, weights, COUNT_OF(weights));
    report_source *source = open_bytes("model.namb", file.bytes, file.size);
    assert_leaf(source, 25, "header/crc32", 0);
    assert_leaf(source, 80, "json", 0);
    assert_leaf(source, file.weights_offset - 1, "padding", 0);
    assert_leaf(source, file.weights_offset + 8, "weights/arrays.0/layers.0/conv.bias", 0);
    assert_leaf(source, file.size - 1, "weights/head_scale", 0);
    report_close(source);

    source = open_bytes("model.namb", file.bytes, file.size - 12);
    assert_leaf(source, file.weights_offset + 8, "weights/arrays.0/layers.0/conv.bias", 0);
    report_close(source);

    namb_put_f32(&file, file.weights_offset + 8, NAN);
    namb_seal(&file);
    source = open_bytes("model.namb", file.bytes, file.size);
    assert_leaf(source, file.weights_offset + 8, "weights/arrays.0/layers.0/conv.bias", MARK_FAULT);
    report_close(source);

    file.bytes[90] ^= 1U;
    source = open_bytes("model.namb", file.bytes, file.size);
    assert_leaf(source, 25, "header/crc32", MARK_FAULT);
    assert_leaf(source, 28, "header/reserved", 0);
    report_close(source);
    free(file.bytes);

    file = namb_from_parts(2, 0, json, 0, weights, COUNT_OF(weights) - 1);
    source = open_bytes("model.namb", file.bytes, file.size);
    assert_leaf(source, file.size - 1, "weights", MARK_FAULT);
    report_close(source);
    free(file.bytes);
    free(json);
}

/// Three channels, which interleaving pads to four. Its tensors have 3, 18, 3, 3, 9, 3, 3 and 1 weights.
static written three_channels(tw_format format, tw_layout layout)
{
    tw_model *model = model_from(
        FILTER(",'architecture':'WaveNet','metadata':{'output_level_dbu':-6},"
               "'weights':[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],"
               "'config':{'head_scale':1,'layers':[" ARRAY(",'channels':3,'kernel_size':2") "]}"));
    tw_write_options options = options_for(format, NULL);
    options.layout = layout;
    const written file = write_model(model, options);
    tw_model_free(model);
    return file;
}

static void shapes_padding_and_placeholders_are_noted(void **state)
{
    (void)state;
    written file = three_channels(TW_FORMAT_NAMB, TW_LAYOUT_INTERLEAVED4);
    report_source *source = open_bytes("model.namb", file.data, file.size);
    assert_note(source, 64, "48000, a placeholder: the model states none");
    assert_note(source, 68, "12, a placeholder: the model states none");
    assert_note(source, 72, ""); // The placeholder's value, but the model does state it.
    const span_node *weights = source->spans.root->last;
    assert_string_equal(weights->note, "43 weights, and 6 floats of layout padding");
    assert_note(source, weights->offset, "3 × 1 × 1 = 3 floats");
    assert_note(source, weights->offset + 12, "3 × 3 × 2 = 18 floats, and 6 floats of layout padding");
    report_close(source);
    free(file.data);

    file = three_channels(TW_FORMAT_TONE3000, TW_LAYOUT_AUTO);
    source = open_bytes("model.namb", file.data, file.size);
    assert_note(source, 36, "-1, a placeholder: the model states none");
    assert_note(source, source->spans.root->last->offset + 12, "3 × 3 × 2 = 18 floats");
    report_close(source);
    free(file.data);
}

static void nested_tensors_have_shapes_too(void **state)
{
    (void)state;
    tw_model *model = model_from(NEST(FILTER("")));
    tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
    options.packed = true;
    const written file = write_model(model, options);
    tw_model_free(model);
    report_source *source = open_bytes("model.namb", file.data, file.size);
    assert_note(source, file.size - 1, "1 × 1 × 2 = 2 floats");
    report_close(source);
    free(file.data);
}

static void a_cut_is_marked_with_what_is_missing(void **state)
{
    (void)state;
    static const tw_format formats[] = {TW_FORMAT_NAMB, TW_FORMAT_NAMB_V1, TW_FORMAT_TONE3000};
    static const struct {
        size_t missing;
        const char *note;
    } cuts[] = {{90, "Cut off after 70 of its 72 bytes; 6 later tensors missing"},
                {4, "The file ends here; 1 later tensor missing"},
                {1, "Cut off after 3 of its 4 bytes"}};
    for (size_t format = 0; format < COUNT_OF(formats); format++) {
        const written file = three_channels(formats[format], TW_LAYOUT_ORIGINAL);
        for (size_t i = 0; i < COUNT_OF(cuts); i++) {
            const size_t size = file.size - cuts[i].missing;
            report_source *source = open_bytes("model.namb", file.data, size);
            assert_int_equal(source->missing, cuts[i].missing);
            assert_false(source->may_miss_more);
            assert_leaf(source, 24, "header/crc32", 0);
            assert_leaf(source, size - 1, NULL, MARK_FAULT);
            assert_note(source, size - 1, cuts[i].note);
            report_close(source);
        }
        report_source *source = open_bytes("model.namb", file.data, 100);
        assert_in_range(source->missing, 1, file.size - 100);
        assert_int_equal(source->may_miss_more, source->missing < file.size - 100);
        assert_note(source, 99, "The file ends here");
        report_close(source);
        free(file.data);
    }
}

static void the_other_dialect_is_mapped_up_to_a_cut(void **state)
{
    (void)state;
    tw_model *model = model_from(WAVENET(""));
    written file = write_model(model, options_for(TW_FORMAT_TONE3000, NULL));
    tw_model_free(model);
    report_source *source = open_bytes("model.namb", file.data, file.size - 6);
    assert_leaf(source, 36, "metadata/sample_rate", 0);
    assert_leaf(source, 80 + 8 + 6, "model/arrays.0/channels", 0);
    assert_leaf(source, 80 + 8 + 60, "model/arrays.0/dilations", 0);
    assert_leaf(source, file.size - 7, "weights/arrays.0/head.weight", MARK_FAULT);
    report_close(source);
    free(file.data);
}

static void banks_tile_whole_cut_off_and_spoilt(void **state)
{
    (void)state;
    size_t faults = 0;
    for (uint64_t seed = 0; seed <= QUIRK_LATE_PITCH; seed++) {
        rng random = {seed};
        bank_recipe recipe = default_bank_recipe();
        recipe.quirk = (bank_quirk)seed;
        recipe.parametric = seed == QUIRK_FOREIGN_BLOCK;
        built_bank bank = build_bank(recipe);
        assert_maps("bank.nofs", bank.data, bank.size);
        for (size_t i = 0; i < DAMAGES_PER_BANK; i++) {
            assert_true(assert_maps("bank.nofs", bank.data, rng_between(&random, 4, bank.size - 1)));
            const built_property *property = &bank.properties[rng_between(&random, 0, bank.property_count - 1)];
            const size_t at = property->offset + rng_between(&random, 0, property->size < 90 ? property->size - 1 : 89);
            bank.data[at] ^= 0x11U;
            faults += assert_maps("bank.nofs", bank.data, bank.size);
            bank.data[at] ^= 0x11U;
        }
        free_bank(&bank);
    }
    assert_true(faults >= (size_t)4 * DAMAGES_PER_BANK - 1);
}

static void a_cut_off_bank_keeps_the_records_before_the_cut(void **state)
{
    (void)state;
    built_bank bank = build_bank(default_bank_recipe());
    const built_record *whole = first_built_record(&bank, 2, "prim4");
    report_source *source = open_bytes("bank.nofs", bank.data, bank.default_style.values_offset + 9);
    assert_leaf(source, 8, "header/file_size", MARK_FAULT);
    assert_leaf(source, whole->values_offset,
                phrase_of("section 2/value/record %zu prim4/payload/integers", whole->index).text, 0);
    assert_leaf(source, bank.default_style.offset, "section 2/value/unparsed", MARK_FAULT);
    assert_int_equal(source->missing, bank.size - source->file.size);
    assert_leaf(source, built_property_named(&bank, ".name")->value_offset, "text property: .name/value", 0);
    assert_leaf(source, bank.properties[bank.sections[2].property].offset, "section 2/header/size", MARK_FAULT);
    report_close(source);
    free_bank(&bank);
}

static void two_banks_are_marked_where_they_differ_and_nowhere_else(void **state)
{
    (void)state;
    built_bank bank = build_bank(default_bank_recipe());
    report_source *both[2] = {open_bytes("a.nofs", bank.data, bank.size)};
    const built_record *tensor = first_built_record(&bank, 2, "prim4");
    const built_record *vocoder = first_built_record(&bank, 3, "prim4");
    const size_t changed[] = {built_property_named(&bank, ".name")->value_offset, bank.base.values_offset,
                              vocoder->values_offset, tensor->payload_offset + 4, vocoder->offset + 5};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        bank.data[changed[i]] ^= 1U;
    }
    both[1] = open_bytes("b.nofs", bank.data, bank.size);
    bank_mark_differences(both[0], both[1]);
    for (size_t side = 0; side < 2; side++) {
        assert_leaf(both[side], changed[0], "text property: .name/value", MARK_DIFFERS);
        assert_leaf(both[side], changed[1], NULL, MARK_DIFFERS | MARK_VOICE);
        assert_leaf(both[side], changed[2], NULL, MARK_DIFFERS);
        assert_leaf(both[side], changed[3], NULL, MARK_INCIDENTAL);
        assert_leaf(both[side], changed[4], NULL, MARK_INCIDENTAL);
        size_t marked = 0;
        for (uint64_t offset = 0; offset < bank.size;) {
            const span_node *leaf = leaf_at(both[side], offset, &(phrase){""});
            marked += (leaf->marks & (MARK_DIFFERS | MARK_INCIDENTAL)) != 0;
            offset += leaf->size;
        }
        assert_int_equal(marked, COUNT_OF(changed));
        report_close(both[side]);
    }
    free_bank(&bank);
}

static void a_longer_name_marks_the_size_and_the_index_that_it_moves(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    report_source *both[2];
    for (size_t side = 0; side < 2; side++) {
        recipe.name = side == 0 ? "Short" : "Much longer";
        built_bank bank = build_bank(recipe);
        both[side] = open_bytes(side == 0 ? "a.nofs" : "b.nofs", bank.data, bank.size);
        free_bank(&bank);
    }
    bank_mark_differences(both[0], both[1]);
    for (size_t side = 0; side < 2; side++) {
        assert_leaf(both[side], 4, "header/version", 0);
        assert_leaf(both[side], 8, "header/file_size", MARK_INCIDENTAL);
        assert_leaf(both[side], 22, "index/entries", MARK_INCIDENTAL);
        report_close(both[side]);
    }
}

static void only_the_whole_is_a_hundred_percent(void **state)
{
    (void)state;
    assert_string_equal(phrase_share(9999, 10000).text, ">99.9%");
    assert_string_equal(phrase_share(10000, 10000).text, "100.0%");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_that_does_not_tile_is_an_error),
        cmocka_unit_test(runs_account_for_every_part_of_any_list),
        cmocka_unit_test(models_tile_whole_cut_off_and_spoilt),
        cmocka_unit_test(a_model_is_mapped_down_to_its_fields_and_tensors),
        cmocka_unit_test(shapes_padding_and_placeholders_are_noted),
        cmocka_unit_test(nested_tensors_have_shapes_too),
        cmocka_unit_test(a_cut_is_marked_with_what_is_missing),
        cmocka_unit_test(the_other_dialect_is_mapped_up_to_a_cut),
        cmocka_unit_test(banks_tile_whole_cut_off_and_spoilt),
        cmocka_unit_test(a_cut_off_bank_keeps_the_records_before_the_cut),
        cmocka_unit_test(two_banks_are_marked_where_they_differ_and_nowhere_else),
        cmocka_unit_test(a_longer_name_marks_the_size_and_the_index_that_it_moves),
        cmocka_unit_test(only_the_whole_is_a_hundred_percent),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, NULL);
}
