"""A stand-in for StarRocks and Doris, which runs their SQL on DuckDB with their rules for NULLs, casts and
division. It finds wrong logic in what chshift emits. It is not those engines, and proves nothing about them."""
