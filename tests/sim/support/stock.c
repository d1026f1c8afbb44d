#include "tests/sim/support/stock.h"

const stock_class stock_classes[] = {
    {"dinghy", 4, 1.4, 0.2, 200, 4.5},
    {"skiff", 4, 1.4, 0.2, 200, 1.5},
    {"launch", 5, 2, 0.3, 1000, 8},
    {"speedboat", 6, 2.2, 0.3, 1200, 25},
    {"amphibian", 4.6, 2.4, 0.25, 1500, 18},
    {"catamaran", 10, 5, 0.5, 10250, 12},
    {"ship", 30, 8, 3, 300000, 7},
    {"galleon", 40, 10, 3, 0, 5},
    {0},
};
