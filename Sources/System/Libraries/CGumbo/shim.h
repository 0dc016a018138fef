#include <gumbo.h>

#include "../loading.h"

#define GUMBO_FUNCTIONS(X) X(gumbo_parse_with_options)
LOADED_LIBRARY(Gumbo, "libgumbo.so.1", GUMBO_FUNCTIONS)
