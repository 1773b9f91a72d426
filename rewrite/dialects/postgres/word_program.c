#include "rewrite/dialects/postgres/word_program.h"

#include <inttypes.h>

#include "core/ascii.h"
#include "rewrite/syntax/parser.h"

#define SIGN "(1::bigint << 63)"
#define BYTE(n) "get_byte(s, $0::int + " #n ")::bigint"
#define FOUR_BYTES BYTE(0) " | (" BYTE(1) " << 8) | (" BYTE(2) " << 16) | (" BYTE(3) " << 24)"

static const struct {
    const char *name, *sql;
} operations[] = {
    {"xor", "$0 # $1"},
    {"both", "$0 & $1"},
    {"any_of", "$0 | $1"},
    {"low", "$0 & 4294967295"},
    {"shl", "$0 << $1::int"},
    {"shr", "($0 >> $1::int) & ~(" SIGN " >> ($1::int - 1))"},
    {"rotl", "($0 << $1::int) | (($0 >> (64 - $1::int)) & ~((-1)::bigint << $1::int))"},
    {"rotr", "($0 << (64 - $1::int)) | (($0 >> $1::int) & ~((-1)::bigint << (64 - $1::int)))"},
    {"rotl32", "(($0 << $1::int) & 4294967295) | (($0 & 4294967295) >> (32 - $1::int))"},
    {"mix", "$0 # (($0 >> $1::int) & ~(" SIGN " >> ($1::int - 1)))"}, /* x ^ x >> n */
    /* A sum that cannot overflow, with its highest bit put right. */
    {"plus", "(($0 & 9223372036854775807) + ($1 | " SIGN ")) # (($0 # ~ $1) & " SIGN ")"},
    {"step", "$0 + $1"}, /* of places and counts, which are small */
    {"remainder", "$0 % $1"},
    {"less", "$0 < $1"},
    {"lessOrEquals", "$0 <= $1"},
    {"equals", "$0 = $1"},
    {"if", "CASE WHEN $0 THEN $1 ELSE $2 END"},
    /* The input from a place, lowest byte first. Zeros follow its end. */
    {"byte", BYTE(0)},
    {"half", FOUR_BYTES},
    {"word",
     FOUR_BYTES " | (" BYTE(4) " << 32) | (" BYTE(5) " << 40) | (" BYTE(6) " << 48) | (" BYTE(7) " << 56)"},
    {"half_reversed", BYTE(3) " | (" BYTE(2) " << 8) | (" BYTE(1) " << 16) | (" BYTE(0) " << 24)"},
    {"bytes32", "substr(int8send($0), 5)"}, /* highest first */
    {"concat", "$0 || $1"},
};

/* A name stands for a column of the innermost SELECT so far, or for a literal. */
typedef struct {
    const char *name, *sql;
} Variable;

typedef struct {
    Arena *arena;
    const char *from;
    VEC(Variable) variables;
    NameList temporaries; /* of the statement in hand */
    unsigned columns;
    bool is_narrow;
} Program;

static bool is_column(const char *sql) {
    return is_letter(sql[0]);
}

static bool is_cheap(const char *sql) {
    return is_column(sql) || is_digit(sql[0]) || sql[0] == '\'';
}

/* Another SELECT around the last, which keeps the columns in use and adds one. OFFSET 0 keeps them apart. */
static const char *computed_once(Program *p, const char *sql) {
    if (is_cheap(sql)) return sql;
    const char *column = arena_printf(p->arena, "c%u", ++p->columns);
    Buf select = {0};
    buf_text(&select, "(SELECT ");
    for (size_t i = 0; i < p->variables.count; i++) {
        bool is_new = is_column(p->variables.items[i].sql);
        for (size_t k = 0; k < i; k++)
            is_new &= strcmp(p->variables.items[k].sql, p->variables.items[i].sql) != 0;
        if (is_new) buf_printf(&select, "%s, ", p->variables.items[i].sql);
    }
    vec_each (each, p->temporaries) buf_printf(&select, "%s, ", *each);
    buf_printf(&select, "%s AS %s FROM %s OFFSET 0) AS _w", sql, column, p->from);
    p->from = buf_finish(&select, p->arena);
    vec_push(p->arena, &p->temporaries, column);
    return column;
}

static Variable *variable(Program *p, const char *name) {
    vec_each (each, p->variables)
        if (strcmp(each->name, name) == 0) return each;
    vec_push(p->arena, &p->variables, (Variable){name, "0::bigint"});
    return &p->variables.items[p->variables.count - 1];
}

static const char *arithmetic_sign(const Ast *ast) {
    const char *name = ast->kind == AST_CALL ? ast->call.name : "";
    return !strcmp(name, "plus")       ? "+"
           : !strcmp(name, "minus")    ? "-"
           : !strcmp(name, "multiply") ? "*"
                                       : NULL;
}

static const char *value_of(Program *p, const Ast *ast);

/* Exact, as a numeric, so that a whole formula wraps only once. */
static const char *exact_value_of(Program *p, const Ast *ast) {
    if (!arithmetic_sign(ast)) return arena_printf(p->arena, "%s::numeric", value_of(p, ast));
    const char *left = exact_value_of(p, ast->call.args.items[0]);
    return arena_printf(p->arena, "(%s %s %s)", left, arithmetic_sign(ast),
                        exact_value_of(p, ast->call.args.items[1]));
}

/* The right operand gets a sign, so that a product fits. */
static const char *narrow_value_of(Program *p, const Ast *ast) {
    const char *left = value_of(p, ast->call.args.items[0]);
    return arena_printf(p->arena, "((%s & 4294967295) %s ((%s << 32) >> 32))", left, arithmetic_sign(ast),
                        value_of(p, ast->call.args.items[1]));
}

/* From the products of halves, which is several times faster than a numeric. The factor's halves have signs.
 */
static const char *product_of(Program *p, const Ast *value, uint64_t factor) {
    int64_t low = (int32_t)factor, high = (int32_t)((factor - (uint64_t)low) >> 32);
    const char *x = computed_once(p, value_of(p, value));
    const char *lowest = arena_printf(p->arena, "((%s & 4294967295) * (%" PRId64 "))", x, low);
    return arena_printf(p->arena,
                        "((((%s >> 32) + (((%s & 4294967295) * (%" PRId64
                        ")) & 4294967295) + (((%s >> 32) * (%" PRId64
                        ")) & 4294967295)) << 32) | (%s & 4294967295))",
                        lowest, x, high, x, low, lowest);
}

static const char *operation_of(Program *p, const Ast *ast) {
    size_t row = 0;
    while (row + 1 < COUNT_OF(operations) && strcmp(operations[row].name, ast->call.name) != 0) row++;
    const char *template = operations[row].sql, *operands[3] = {"", "", ""};
    for (size_t i = 0; i < ast->call.args.count && i < COUNT_OF(operands); i++) {
        const char *name = arena_printf(p->arena, "$%zu", i), *first = strstr(template, name);
        operands[i] = value_of(p, ast->call.args.items[i]);
        if (first && strstr(first + 1, name)) operands[i] = computed_once(p, operands[i]);
    }
    Buf sql = {0};
    buf_byte(&sql, '(');
    for (const char *at = template; *at; at++)
        if (*at == '$')
            buf_text(&sql, operands[*++at - '0']);
        else
            buf_byte(&sql, *at);
    buf_byte(&sql, ')');
    return buf_finish(&sql, p->arena);
}

static const char *value_of(Program *p, const Ast *ast) {
    if (ast->kind == AST_IDENTIFIER) return variable(p, ast->identifier.items[0])->sql;
    if (ast->kind == AST_LITERAL) {
        int64_t value = (int64_t)(uint64_t)ast->literal.value.integer;
        return arena_printf(p->arena, value < 0 ? "'%" PRId64 "'::bigint" : "%" PRId64 "::bigint", value);
    }
    const char *sign = arithmetic_sign(ast);
    if (sign && p->is_narrow) return narrow_value_of(p, ast);
    if (sign && *sign == '*' && ast->call.args.items[1]->kind == AST_LITERAL &&
        !arithmetic_sign(ast->call.args.items[0]))
        return product_of(p, ast->call.args.items[0],
                          (uint64_t)ast->call.args.items[1]->literal.value.integer);
    if (!sign || (*sign == '+' && !arithmetic_sign(ast->call.args.items[0]) &&
                  !arithmetic_sign(ast->call.args.items[1])))
        return operation_of(p, ast);
    return arena_printf(p->arena,
                        "((%s %% 18446744073709551616 + 27670116110564327424) %% 18446744073709551616 - "
                        "9223372036854775808)::bigint",
                        exact_value_of(p, ast));
}

/* The first `count` variables, under the names by which a loop passes them on. */
static const char *loop_row(Program *p, size_t count) {
    Buf row = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&row, "%s%s AS %s", i ? ", " : "", p->variables.items[i].sql, p->variables.items[i].name);
    p->variables.count = count;
    vec_each (each, p->variables) each->sql = each->name;
    return arena_printf(p->arena, "SELECT %s FROM %s", buf_finish(&row, p->arena), p->from);
}

static void run(Program *p, const Ast *statement) {
    AstList args = statement->call.args;
    if (strcmp(statement->call.name, "while") != 0) {
        const char *value = computed_once(p, value_of(p, args.items[1]));
        variable(p, args.items[0]->identifier.items[0])->sql = value;
        p->temporaries.count = 0;
        return;
    }
    size_t count = p->variables.count;
    const char *first = loop_row(p, count), *goes_on = value_of(p, args.items[0]);
    p->from = arena_printf(p->arena, "(SELECT * FROM _loop WHERE %s OFFSET 0) AS _w", goes_on);
    for (size_t i = 1; i < args.count; i++) run(p, args.items[i]);
    p->from = arena_printf(p->arena,
                           "(WITH RECURSIVE _loop AS (SELECT * FROM (%s) AS _w UNION ALL %s) SELECT * FROM "
                           "_loop WHERE NOT %s OFFSET 0) AS _w",
                           first, loop_row(p, count), goes_on);
}

Expr *run_word_program(Compiler *c, const Type *type, const char *program, bool is_narrow,
                       Expr *const *inputs, size_t count) {
    const Ast *ast = parse_expression_text(str_of(arena_printf(c->arena, "program(%s)", program)),
                                           &(ParseOptions){c->arena, c->error, &default_settings});
    if (!ast || failed(c)) return failure(c);
    Program p = {c->arena, .is_narrow = is_narrow};
    if (type_is_string(inputs[0]->type)) {
        p.from = "(SELECT s || decode(repeat('00', 8), 'hex') AS s, length(s)::bigint AS len FROM (SELECT "
                 "$0:bytes AS s OFFSET 0) AS _w OFFSET 0) AS _w";
        variable(&p, "s")->sql = "s";
        variable(&p, "len")->sql = "len";
    } else {
#define AS_WORD(input) "CAST(" input ":wide - 9223372036854775808 AS bigint) # " SIGN
        p.from = count > 1 ? "(SELECT " AS_WORD("$0") " AS x, " AS_WORD("$1") " AS y OFFSET 0) AS _w"
                           : "(SELECT " AS_WORD("$0") " AS x OFFSET 0) AS _w";
        for (size_t i = 0; i < count; i++) variable(&p, i ? "y" : "x")->sql = i ? "y" : "x";
    }
    AstList statements = ast->call.args;
    for (size_t i = 0; i + 1 < statements.count; i++) run(&p, statements.items[i]);
    const char *result = value_of(&p, statements.items[statements.count - 1]);
    bool is_wide = type->kind == TYPE_UINT64;
    const char *template = arena_printf(
        c->arena, is_wide ? "(SELECT (%s # " SIGN ") + 9223372036854775808 FROM %s)" : "(SELECT %s FROM %s)",
        result, p.from);
    return spell_with(c, type,
                      is_wide                ? HELD_WIDE
                      : type_is_string(type) ? HELD_BYTES
                                             : HELD_INT64,
                      template, inputs, count);
}
