/* Comparing a table's rows on both sides by checksums, for `verify` and `copy --repair`. */
#pragma once

#include "daemon/commands/inventory.h"

/* Prints what it finds. `differing` gets the partitions that differ, with ClickHouse's counts. With `narrows`
 * it reads those again, and prints some of the rows that differ. */
MUST_CHECK bool audit_table(Inventory *inventory, const Table *table, bool narrows, Partitions *differing,
                            Error *error);
