/* `truewake-importers` as a whole, and how it is run. */
#include "levels/import/external/run.h"

#include <cJSON.h>
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

Test(importers, a_reader_has_capped_memory_and_time_and_no_sockets) {
    size_t size = 0;
    sim_problem problem = {0};
    uint8_t *bytes = importers_run((const char *const[]){"limits", NULL}, 1, &size, &problem);
    cr_assert(bytes, "%s", problem.message);
    cJSON *limits = cJSON_ParseWithLength((const char *)bytes, size);
    cr_expect_eq(cJSON_GetNumberValue(cJSON_GetObjectItem(limits, "memory_mib")), 2048);
    cr_expect_eq(cJSON_GetNumberValue(cJSON_GetObjectItem(limits, "seconds")), 120);
    cr_expect(cJSON_IsFalse(cJSON_GetObjectItem(limits, "sockets")));
    cJSON_Delete(limits);
    free(bytes);
}

Test(importers, a_program_that_lacks_a_reader_is_to_be_built_again) {
    sim_problem problem = {0};
    cr_expect_null(importers_run((const char *const[]){"future", NULL}, 1, &(size_t){0}, &problem));
    cr_expect(strstr(problem.message, "run `make importers` again"), "%s", problem.message);
}

Test(importers, a_result_past_its_limit_is_refused) {
    sim_problem problem = {0};
    cr_expect_null(importers_run((const char *const[]){"limits", NULL}, 0, &(size_t){0}, &problem));
    cr_expect_str_eq(problem.message, "holds more than 0 MiB of data");
}
