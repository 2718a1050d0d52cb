-- DuckDB 2.0 stores if() in a macro or view as a call to a function that 1.x lacks, since its parser makes it a CASE.
create macro if not exists "if"(condition, chosen, otherwise) as case when condition then chosen else otherwise end;
