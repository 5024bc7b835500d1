#include "layer/tests/harness/harness.h"
#include "runner/execute/steps.h"
#include "runner/export/c_text.h"
#include "runner/export/export.h"

#include <stdio.h>
#include <stdlib.h>

START_TEST(every_direct3d_11_case_exports)
{
    struct suite suite = {0};
    struct error error;
    ck_assert_msg(suite_load(&suite, (const char *[]){SOURCE_DIR "/cases"}, 1, &all_steps, &error), "%s",
                  error.message);
    size_t exported = 0;
    for (size_t i = 0; i < suite.count; i++) {
        const struct test_case *test = &suite.cases[i];
        if (test->device.api != API_D3D11)
            continue;
        char *program = export_case(&suite, test, &error);
        ck_assert_msg(program, "%s: %s", test->name, error.message);
        exported++;
        free(program);
    }
    ck_assert_uint_gt(exported, suite.count / 2);
    suite_free(&suite);
}
END_TEST

START_TEST(no_text_leaves_its_comment)
{
    static const char alphabet[] = "*/?\\\n\r \xe2\x80\xae";
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char words[200] = "";
        for (size_t i = random_below(&seed, sizeof(words) - 1); i-- > 0;)
            words[i] = alphabet[random_below(&seed, sizeof(alphabet) - 1)];
        struct text comment = {0};
        add_comment_lines(&comment, " *", " *", words);
        assert_lacks(comment.chars, "*/");
        assert_lacks(comment.chars, "/*");
        assert_lacks(comment.chars, "??");
        assert_lacks(comment.chars, "\r");
        assert_lacks(comment.chars, "\xe2\x80\xae");
        free(comment.chars);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_direct3d_11_case_exports);
    tcase_add_test(tests, no_text_leaves_its_comment);
}
