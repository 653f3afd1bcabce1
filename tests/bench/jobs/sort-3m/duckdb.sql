-- DuckDB does not keep the order of rows that tie, so the answers are not compared.
COPY (FROM read_csv(getenv('INPUT')) ORDER BY time_us DESC) TO '/dev/stdout' (DELIMITER '\t');
