-- x as a share of the largest x; 0 where there is nothing to go by.
create macro _fit.scaled(x, largest) as coalesce(x / nullif(largest, 0), 0);
