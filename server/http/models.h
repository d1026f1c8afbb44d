/* The glTF models that a level's classes name. They are read with the level and asked for by class,
 * so no request names a path on the disk. A file that is not glTF is never sent, whatever a level
 * says. */
#ifndef SERVER_HTTP_MODELS_H
#define SERVER_HTTP_MODELS_H

#include "server/http/route.h"

enum {
    MODEL_MAX_MIB = 32,
    MODELS_MAX_MIB = 256, /* Those of one level. */
};

/* The name of a class follows it. */
#define MODELS_PATH "/class-models/"

typedef struct http_models http_models;

/* Null without memory, which the other calls take for no models. Any thread may call this, but
 * only the loop's may call the rest. */
http_models *models_load(const char *level_file);

/* They are freed with their last holder. The loader is the first, and each download is one. */
http_models *models_hold(http_models *models);
void models_release(http_models *models);

/* A model that could not be read is a 404 that says why. */
void models_answer(http_models *models, const http_request *request, http_response *response);

#endif
