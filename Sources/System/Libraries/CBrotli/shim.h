#include <brotli/decode.h>

#include "../loading.h"

#define BROTLI_FUNCTIONS(X) X(BrotliDecoderDecompress)
LOADED_LIBRARY(Brotli, "libbrotlidec.so.1", BROTLI_FUNCTIONS)
