#include "net/transport/enet/conditioner.h"

#include <criterion/criterion.h>
#include <string.h>

Test(conditioner, delays_reorders_and_loses_as_it_is_told) {
    enum {
        COUNT = 20000,
        INTERVAL_US = 1000,
    };
    link_conditioner link = {.delay_us = 75000, .jitter_us = 10000, .loss_ppm = 50000};
    int arrived = 0;
    int overtaken = 0;
    int64_t newest_us = 0;
    for (int64_t now_us = 0; now_us < (COUNT + 100) * INTERVAL_US; now_us += INTERVAL_US) {
        if (now_us < COUNT * INTERVAL_US) {
            conditioner_put(&link, now_us, (const uint8_t *)&now_us, sizeof now_us);
        }
        uint8_t data[DATAGRAM_MAX_BYTES];
        while (conditioner_take(&link, now_us, data) > 0) {
            int64_t sent_us = 0;
            memcpy(&sent_us, data, sizeof sent_us);
            cr_assert(now_us - sent_us >= 75000 && now_us - sent_us <= 85000);
            overtaken += sent_us < newest_us;
            newest_us = sent_us > newest_us ? sent_us : newest_us;
            arrived++;
        }
    }
    cr_assert(abs(arrived - COUNT * 95 / 100) < 150, "%d arrived", arrived);
    cr_assert(overtaken > COUNT / 10);
}

Test(conditioner, holds_no_more_than_its_capacity) {
    link_conditioner link = {.delay_us = 1};
    for (int i = 0; i < CONDITIONER_CAPACITY + 10; i++) {
        conditioner_put(&link, -i, (const uint8_t *)&i, sizeof i);
    }
    cr_assert(link.held_count == CONDITIONER_CAPACITY);
    conditioner_free(&link);
}
