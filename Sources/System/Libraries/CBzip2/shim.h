#include <bzlib.h>

#include "../loading.h"

#define BZIP2_FUNCTIONS(X) X(BZ2_bzDecompressInit) X(BZ2_bzDecompress) X(BZ2_bzDecompressEnd)
LOADED_LIBRARY(Bzip2, bz2, BZIP2_FUNCTIONS, NO_FUNCTIONS)
