#include "platform/thread.h"

#include <pthread/qos.h>

void thread_lower_priority(void) {
    pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
}
