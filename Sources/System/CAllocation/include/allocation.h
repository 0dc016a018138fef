// Swift's runtime aborts where malloc fails, with no way to catch it, so the allocating functions are wrapped.
#ifndef SHEETVIEW_ALLOCATION_H
#define SHEETVIEW_ALLOCATION_H

/// `handler` is called at the first allocation that fails, in any library, and must end the program.
/// Other threads that fail meanwhile wait for that.
void allocation_on_failure(void (*handler)(void));

#endif
