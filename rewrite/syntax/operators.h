/* The operators between two operands, for the parser and the printer. */
#pragma once

typedef enum {
    PRECEDENCE_LOWEST,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_IS,
    PRECEDENCE_BETWEEN,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_CONCAT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_SIGN,
} Precedence;

typedef struct {
    const char *spelling, *function;
    Precedence precedence;
} Operator;

/* Ends with an empty row. A function's first row has the spelling that ClickHouse prints. */
extern const Operator binary_operators[];
