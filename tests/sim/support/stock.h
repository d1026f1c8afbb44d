/* The stock classes that push themselves along, and what they are meant to be. */
#ifndef TESTS_SIM_SUPPORT_STOCK_H
#define TESTS_SIM_SUPPORT_STOCK_H

typedef struct stock_class {
    const char *name;
    double length, beam, draught, mass, top_speed; /* A mass of 0 comes from blocks. */
} stock_class;

/* Ends with a null name. */
extern const stock_class stock_classes[];

#define EACH_STOCK_CLASS(class)                    \
    for (const stock_class *class = stock_classes; \
         class->name && (assert_context("%s", class->name), true); class ++)

#endif
