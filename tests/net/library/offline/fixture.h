/* What tests of playback and of a local match share. Any failure here fails the test. */
#ifndef TESTS_NET_LIBRARY_OFFLINE_FIXTURE_H
#define TESTS_NET_LIBRARY_OFFLINE_FIXTURE_H

#include <truewake/offline.h>
#include <truewake/roster.h>

typedef tw_result offline_creator(const tw_offline_desc *, tw_client **, char *, uint32_t);

/* The client has had its first update. */
tw_client *offline_open(offline_creator *create, tw_offline_desc desc);
void offline_expect_refusal(offline_creator *create, tw_offline_desc desc, tw_result result,
                            const char *cause);

/* Updates it at 50 frames a second, which is no tick rate here. */
void offline_run(tw_client *client, double seconds);

tw_client_status offline_status(const tw_client *client);
tw_timeline offline_timeline(const tw_client *client);
tw_boat_view offline_boat(const tw_client *client, tw_boat_id boat);
uint64_t offline_hash(const tw_client *client);

/* Empties the queue, and counts those of one type. */
uint32_t offline_count_events(tw_client *client, uint32_t type);

#endif
