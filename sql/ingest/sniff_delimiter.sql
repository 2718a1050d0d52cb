-- One row: the delimiter of a sample, or null if it has one column.
select if(len(columns) > 1, delimiter, null) as delimiter
from sniff_csv($path, all_varchar = true, comment = '', null_padding = true, ignore_errors = true);
