select count(*) as slab_count from slabs;
