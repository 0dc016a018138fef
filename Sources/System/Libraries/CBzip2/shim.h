#include <bzlib.h>

#include "../loading.h"

#define BZIP2_FUNCTIONS(X) X(BZ2_bzDecompress)
LOADED_LIBRARY(Bzip2, "libbz2.so.1", BZIP2_FUNCTIONS)
