// For libraries that few runs need. Linking one would cost every run its start-up time.
#pragma once
#include <dlfcn.h>
#include <stddef.h>

// `make` writes down the sonames of the libraries whose headers it builds with. Without that, each is loaded through the
// link that its development package has.
#if __has_include("sonames.h")
#include "sonames.h"
#define LOADED_FILE(NAME) SONAME_OF_##NAME
#else
#define LOADED_FILE(NAME) "lib" #NAME ".so"
#endif

#define LOADED_FIELD(function) __typeof__(function) *function;
#define LOADED_SYMBOL(function) \
  if (!(functions->function = (__typeof__(function) *)dlsym(library, #function))) return dlerror();

#define OPTIONAL_SYMBOL(function) functions->function = (__typeof__(function) *)dlsym(library, #function);
#define NO_FUNCTIONS(X)

/// Declares `NAMEFunctions`, a struct of the functions that the lists name, and `loadNAME`, which fills one from
/// libLIBRARY and returns NULL or the cause. Those of `NEWER` are NULL where the library is too old to have them.
#define LOADED_LIBRARY(NAME, LIBRARY, LIST, NEWER)                       \
  typedef struct {                                                       \
    LIST(LOADED_FIELD)                                                   \
    NEWER(LOADED_FIELD)                                                  \
  } NAME##Functions;                                                     \
  static inline const char *load##NAME(NAME##Functions *functions) {     \
    void *library = dlopen(LOADED_FILE(LIBRARY), RTLD_NOW | RTLD_LOCAL); \
    if (!library) return dlerror();                                      \
    LIST(LOADED_SYMBOL)                                                  \
    NEWER(OPTIONAL_SYMBOL)                                               \
    return NULL;                                                         \
  }
