/* This is a file of its own so that a build with only local matches links neither library. */
#include "net/session/session.h"

#include "net/compress/packed_level.h"

const session_services system_services = {secret_init, secret_make, secret_digest_of,
                                          packed_level_make};
