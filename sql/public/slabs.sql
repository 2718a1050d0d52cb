-- Reads: slots
create or replace table slabs as
with parts as (
    select distinct aspect_level, stride, part, part_label, max(part) over (partition by aspect) + 1 as part_count
    from slots
)

select
    ids.slab_id::integer as slab_id,
    coalesce(string_agg(nullif(parts.part_label, ''), ' ' order by parts.aspect_level), 'any time') as label
from (select unnest(range(max(stride * part_count))) as slab_id from parts) as ids
inner join parts on ids.slab_id // parts.stride % parts.part_count = parts.part
group by ids.slab_id
order by ids.slab_id;

create unique index slabs_id on slabs (slab_id);
comment on table slabs is 'One row per multi-aspect temporal slab.';
