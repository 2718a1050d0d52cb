-- Replaces the last fit's settings.
delete from settings;
insert into settings select name, value, origin from setting_rows order by name;
