-- One row: the number of slabs.
select count(*) as slab_count from slabs;
