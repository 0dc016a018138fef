// For libraries that few runs need. Linking one would cost every run its start-up time.
#pragma once
#include <dlfcn.h>
#include <stddef.h>

#define LOADED_FIELD(function) __typeof__(function) *function;
#define LOADED_SYMBOL(function) \
  if (!(functions->function = (__typeof__(function) *)dlsym(library, #function))) return dlerror();

/// Declares `NAMEFunctions`, a struct of the functions that `LIST` names, and `loadNAME`, which fills one and
/// returns NULL or the cause. The package's dependencies are taken from these lines.
#define LOADED_LIBRARY(NAME, FILE, LIST)                             \
  typedef struct {                                                   \
    LIST(LOADED_FIELD)                                               \
  } NAME##Functions;                                                 \
  static inline const char *load##NAME(NAME##Functions *functions) { \
    void *library = dlopen(FILE, RTLD_NOW | RTLD_LOCAL);             \
    if (!library) return dlerror();                                  \
    LIST(LOADED_SYMBOL)                                              \
    return NULL;                                                     \
  }
