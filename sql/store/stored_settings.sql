select name, value, origin from settings order by name;
