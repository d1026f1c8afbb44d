/* A disk that fails on demand, in simulated time. Its files are real, but nothing is really synced:
 * it keeps count of what a power cut could take. */
#ifndef TOOLS_TESTBED_FAULTY_DISK_H
#define TOOLS_TESTBED_FAULTY_DISK_H

#include "net/record/recorder.h"
#include "sim/number/random.h"

typedef enum disk_condition {
    DISK_SOUND,
    DISK_FAILED_WRITE, /* Half of all writes and syncs fail. */
    DISK_SHORT_WRITE,  /* A write takes half of its bytes, or is interrupted. */
    DISK_FULL,         /* One write is cut short, and the rest are refused. */
    DISK_STALLED_SYNC, /* A sync returns only once the condition changes. */
    DISK_FAULTS_END,
    DISK_DYING = DISK_FAULTS_END, /* The next write is the last call that does anything. */
} disk_condition;

typedef struct faulty_disk faulty_disk;

/* Null without memory. It must outlive any recorder's thread. */
faulty_disk *faulty_disk_create(uint64_t seed);
void faulty_disk_destroy(faulty_disk *disk);

const twr_storage *faulty_disk_storage(const faulty_disk *disk);
void faulty_disk_set(faulty_disk *disk, disk_condition condition);

/* Waits until the recorder's thread is idle or stalled, and sets the clock. Called after every
 * step, it takes all chance out of that thread's timing. */
recorder_health faulty_disk_settle(faulty_disk *disk, twr_recorder *recorder, uint64_t now_ms);

/* After DISK_DYING: the last file of `folder` may lose some of what was never synced, and have
 * sectors of zeros in its place. False if the real disk fails. */
bool faulty_disk_cut_power(faulty_disk *disk, const char *folder);

/* How many calls a condition has hindered. */
uint64_t faulty_disk_hits(faulty_disk *disk, disk_condition condition);

#endif
