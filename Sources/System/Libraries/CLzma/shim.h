#include <lzma.h>

#include "../loading.h"

#define LZMA_FUNCTIONS(X) X(lzma_stream_decoder) X(lzma_code) X(lzma_memusage) X(lzma_end)
LOADED_LIBRARY(Lzma, lzma, LZMA_FUNCTIONS, NO_FUNCTIONS)
