-- The rows that batches wrote. The brackets keep DuckDB from reading a folder's name as a pattern.
create macro _fit.read_batches(files) as table
    select *
    from read_parquet(
            list_transform(files, lambda file: regexp_replace(file, '([*?[])', '[\1]', 'g')), hive_partitioning = false
        );
