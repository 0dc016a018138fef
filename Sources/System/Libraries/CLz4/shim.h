#include <lz4.h>

#include "../loading.h"

#define LZ4_FUNCTIONS(X) X(LZ4_decompress_safe)
LOADED_LIBRARY(Lz4, "liblz4.so.1", LZ4_FUNCTIONS)
