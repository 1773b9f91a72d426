/* Spreading tables over a Citus cluster. */
#include "rewrite/statements/planner.h"

static bool distribute(Planner *pl, const Table *table, const TableColumn *column,
                       const char *colocate_with) {
    if (!column->parts || type_part_count(column->type) != 1)
        return reject(pl, 1, CH_NOT_IMPLEMENTED,
                      "Citus cannot distribute by `%s`: choose a stored column of a simple type",
                      column->name);
    return add_step(pl, pl->ddl->distribute, text_sql(pl, table_sql(pl, table)),
                    text_sql(pl, column->parts->name), text_sql(pl, colocate_with));
}

/* Citus hashes one column itself, so a key such as cityHash64(id) becomes `id`. With any other key, such as
 * rand(), no answer depends on where rows are, and the table stays as it is. */
bool distribute_by_engine(Planner *pl, const Definition *d) {
    if (!catalog_backend(pl->catalog)->has_citus || !d->engine || strcmp(d->engine, "Distributed") != 0 ||
        d->engine_args.count < 4)
        return true;
    const Table *local = require_writable(pl, storage_name(d));
    if (!local) return false;
    ColumnList key = key_columns(pl->arena, local, (AstList){d->engine_args.items + 3, 1, 1});
    return !key.count || key.items[0]->type->nullable || distribute(pl, local, key.items[0], "default");
}

static const char *colocated_table(Planner *pl, const char *name, Position position) {
    if (!name || strcmp(name, "default") == 0 || strcmp(name, "none") == 0) return name ? name : "default";
    const AstQuery *query = query_from(pl, "SELECT 1 FROM %s", name);
    const AstSource *source = query && query->select ? query->select->from : NULL;
    if (!source || !source->table.name)
        reject(pl, position, CH_BAD_ARGUMENTS, "colocate_with takes a table's name, 'default' or 'none'");
    const Table *table = source && source->table.name ? require_usable(pl, source->table) : NULL;
    return table ? table_sql(pl, table) : NULL;
}

bool plan_distribute(Planner *pl, Statement *s) {
    const BackendState *backend = catalog_backend(pl->catalog);
    const char *function = s->distribute.reference ? "create_reference_table" : "create_distributed_table";
    if (!pl->ddl->distribute || (backend->was_read && !backend->has_citus))
        return reject(pl, s->table.position, CH_NOT_IMPLEMENTED,
                      "%s needs Postgres with the Citus extension: on one server, leave the call out",
                      function);
    const Table *table = require_writable(pl, s->table);
    if (!table) return false;
    if (s->distribute.reference) {
        if (!add_step(pl, pl->ddl->replicate, text_sql(pl, table_sql(pl, table)))) return false;
    } else {
        const TableColumn *column = require_column(pl, table, s->distribute.column, s->table.position);
        const char *colocate_with =
            column ? colocated_table(pl, s->distribute.colocate_with, s->table.position) : NULL;
        if (!colocate_with || !distribute(pl, table, column, colocate_with)) return false;
    }
    const AstQuery *result = query_from(pl, "SELECT '' AS %s", function);
    return result && plan_query(pl->compiler, result);
}
