-- One row per setting of the last fit.
select name, value, origin from settings order by name;
