/* Telling an OBJ file that is cut short. */
#include "levels/import/model/obj_check.h"

#include <criterion/criterion.h>
#include <string.h>

#define VERTICES "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nv 1 1 0\r\nv 1 1 1\r\nvt 0 0\r\n"
#define FIRST_PART "\xef\xbb\xbf" VERTICES "f 1/1 2/1 3/1\r\nf 4//1 5//1\t6//1\r\no mast\r\n"

static bool is_whole(const char *text) {
    sim_problem problem = {0};
    return obj_check((const uint8_t *)text, strlen(text), &problem);
}

Test(obj_check, a_cut_among_the_last_vertices_or_their_faces_is_found) {
    cr_expect_not(is_whole(FIRST_PART VERTICES));
    cr_expect_not(is_whole(FIRST_PART VERTICES "f 7 8 9\r\n"));
    cr_expect_not(is_whole(FIRST_PART VERTICES "f 7 8 9\r\nf 1"));
}

Test(obj_check, a_whole_file_may_have_lines_a_stray_vertex_or_a_closing_comment) {
    cr_expect(is_whole(FIRST_PART));
    cr_expect(is_whole(FIRST_PART VERTICES "f 7 8 9\r\nf 10 11 12"));
    cr_expect(is_whole(FIRST_PART VERTICES "f -1 -2 -3\r\n  l -4 -5 -6\r\n"));
    cr_expect(is_whole(FIRST_PART "v 5 5 5\r\n"));
    cr_expect(is_whole(FIRST_PART VERTICES "# end\r\n\r\n"));
}
