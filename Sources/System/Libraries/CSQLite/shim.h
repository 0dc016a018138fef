#include <sqlite3.h>

#include "../loading.h"

#if SQLITE_VERSION_NUMBER < 3038000
int sqlite3_error_offset(sqlite3 *);
int sqlite3_vtab_distinct(sqlite3_index_info *);
int sqlite3_vtab_in(sqlite3_index_info *, int, int);
int sqlite3_vtab_rhs_value(sqlite3_index_info *, int, sqlite3_value **);
#endif

#define SQLITE_FUNCTIONS(X)                                                                                         \
  X(sqlite3_aggregate_context) X(sqlite3_bind_blob) X(sqlite3_bind_double) X(sqlite3_bind_int64)                    \
  X(sqlite3_bind_null) X(sqlite3_bind_text) X(sqlite3_close_v2) X(sqlite3_collation_needed) X(sqlite3_column_count) \
  X(sqlite3_column_decltype) X(sqlite3_column_name) X(sqlite3_column_value) X(sqlite3_create_collation_v2)          \
  X(sqlite3_create_function_v2) X(sqlite3_create_module_v2) X(sqlite3_create_window_function) X(sqlite3_db_config)  \
  X(sqlite3_declare_vtab) X(sqlite3_errmsg) X(sqlite3_extended_errcode) X(sqlite3_finalize)                         \
  X(sqlite3_hard_heap_limit64) X(sqlite3_limit) X(sqlite3_open_v2) X(sqlite3_prepare_v2)                            \
  X(sqlite3_progress_handler) X(sqlite3_reset) X(sqlite3_result_blob) X(sqlite3_result_double)                      \
  X(sqlite3_result_error_code) X(sqlite3_result_error_nomem) X(sqlite3_result_int64) X(sqlite3_result_text)         \
  X(sqlite3_result_value) X(sqlite3_set_authorizer) X(sqlite3_step) X(sqlite3_stmt_readonly) X(sqlite3_uri_int64)   \
  X(sqlite3_user_data) X(sqlite3_value_blob) X(sqlite3_value_bytes) X(sqlite3_value_double) X(sqlite3_value_int64)  \
  X(sqlite3_value_numeric_type) X(sqlite3_value_text) X(sqlite3_value_type) X(sqlite3_vfs_find)                     \
  X(sqlite3_vfs_register)
// Without these, a message lacks the place of a mistake, and groups take longer.
#define SQLITE_3_38_FUNCTIONS(X) \
  X(sqlite3_error_offset) X(sqlite3_vtab_distinct) X(sqlite3_vtab_in) X(sqlite3_vtab_rhs_value)
LOADED_LIBRARY(SQLite, sqlite3, SQLITE_FUNCTIONS, SQLITE_3_38_FUNCTIONS)

// Swift can neither call a variadic function nor import a macro that casts.

static inline int sqlite_set_option(SQLiteFunctions functions, sqlite3 *connection, int option, int value) {
  return functions.sqlite3_db_config(connection, option, value, NULL);
}

/// Has SQLite copy the bytes that it is given.
static inline sqlite3_destructor_type sqlite_transient(void) { return SQLITE_TRANSIENT; }

// The extended result codes that are told apart.
static const int sqlite_short_read = SQLITE_IOERR_SHORT_READ;
static const int sqlite_needs_rollback = SQLITE_READONLY_ROLLBACK;
static const int sqlite_failed_write = SQLITE_IOERR_WRITE;
