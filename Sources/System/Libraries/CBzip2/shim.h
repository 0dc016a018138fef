#include <bzlib.h>

#include "../loading.h"

#define BZIP2_FUNCTIONS(X) X(BZ2_bzDecompressInit) X(BZ2_bzDecompress) X(BZ2_bzDecompressEnd)
LOADED_LIBRARY(Bzip2, "libbz2.so.1", BZIP2_FUNCTIONS)
