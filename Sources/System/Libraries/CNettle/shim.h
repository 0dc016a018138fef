#include <nettle/arcfour.h>
#include <nettle/cbc.h>
#include <nettle/nettle-meta.h>

#include "../loading.h"

#define NETTLE_FUNCTIONS(X) \
  X(nettle_lookup_hash)     \
  X(nettle_get_ciphers)     \
  X(nettle_cbc_decrypt)     \
  X(nettle_arcfour_set_key) \
  X(nettle_arcfour_crypt)
LOADED_LIBRARY(Nettle, nettle, NETTLE_FUNCTIONS, NO_FUNCTIONS)
