#include <snappy-c.h>

#include "../loading.h"

#define SNAPPY_FUNCTIONS(X) X(snappy_uncompress)
LOADED_LIBRARY(Snappy, snappy, SNAPPY_FUNCTIONS, NO_FUNCTIONS)
