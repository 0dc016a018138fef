#include <brotli/decode.h>

#include "../loading.h"

#define BROTLI_FUNCTIONS(X) X(BrotliDecoderDecompress)
LOADED_LIBRARY(Brotli, brotlidec, BROTLI_FUNCTIONS, NO_FUNCTIONS)
