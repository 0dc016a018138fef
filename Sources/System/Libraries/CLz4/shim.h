#include <lz4.h>
#include <lz4frame.h>

#include "../loading.h"

#define LZ4_FUNCTIONS(X)             \
  X(LZ4_decompress_safe)             \
  X(LZ4F_createDecompressionContext) \
  X(LZ4F_freeDecompressionContext)   \
  X(LZ4F_decompress)                 \
  X(LZ4F_isError)
LOADED_LIBRARY(Lz4, lz4, LZ4_FUNCTIONS, NO_FUNCTIONS)
