#include <sqlite3.h>

#include "../loading.h"

#define SQLITE_FUNCTIONS(X) X(sqlite3_step)
LOADED_LIBRARY(SQLite, "libsqlite3.so.0", SQLITE_FUNCTIONS)
