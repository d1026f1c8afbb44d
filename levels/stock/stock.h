/* The files of this folder's subfolders, which embed.cmake compiles into the program. */
#ifndef LEVELS_STOCK_STOCK_H
#define LEVELS_STOCK_STOCK_H

#include "sim/schema/schema.h"

#define STOCK_CLASSES "classes/"
#define STOCK_LEVELS "levels/"

typedef struct stock_file {
    const char *path; /* "levels/cove.json" */
    size_t size;
    const uint8_t *data;
} stock_file;

/* Ends with a null path. */
extern const stock_file stock_files[];

const stock_file *stock_find(const char *path);

/* Whether a file is one of a folder's JSON files, and if so what users call it. */
bool stock_name(const stock_file *file, const char *folder, char name[NAME_CAPACITY]);

#endif
