#include <lzma.h>

#include "../loading.h"

#define LZMA_FUNCTIONS(X) X(lzma_code)
LOADED_LIBRARY(Lzma, "liblzma.so.5", LZMA_FUNCTIONS)
