-- dataset: edges
-- case: x
SELECT count() FROM times;
