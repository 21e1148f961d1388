create table members as
select node, print, type, nodes.key, documents, root, reason, coalesce(is_full, false) as is_full
from nodes join roots using (node) left join companies using (spelling);

-- An id whose node has gone passes to another node of its party, or else to the one new party that
-- has its name. If there is neither, it waits for its node to come back.
create table held as
with orphans as (
    select ids.party_id, was.party_id as was_in, was.key
    from earlier.ids anti join members using (print) join earlier.nodes was using (print)
), survivors as (
    select was.party_id as was_in, arg_min(print, node) as print
    from earlier.nodes was join members using (print) where members.documents > 0 group by all
), namesakes as (
    select key, arg_min(print, node) as print from members
    where documents > 0 and key in (select key from orphans)
        and root not in (select root from members semi join earlier.ids using (print))
    group by key having count(distinct root) = 1
)
select party_id, age, coalesce(survivors.print, namesakes.print, ids.print) as print
from earlier.ids left join orphans using (party_id)
left join survivors using (was_in) left join namesakes using (key);

-- A new id is made from the print of its party's commonest full name, so outputs agree on most.
create table linked.ids as
with founders as (
    select arg_min(print, (documents = 0, not is_full, node)) as print, min(type) as type,
           row_number() over (order by sum(documents) desc, min(node))
               + (select coalesce(max(age), 0) from held) as age
    from members where root not in (select root from members semi join held using (print))
    group by root having sum(documents) > 0
), named as (
    select *, lower(type) || '-' || printf('%016x', print) as party_id from founders
)
from held
union all
select if(party_id in (select party_id from held), party_id || '-' || age, party_id), age, print
from named;

create table party_ids as
select root, arg_min(party_id, age) as party_id, list(party_id order by age)[2:] as former_ids
from linked.ids join members using (print) group by root;

create view linked.nodes as
select print, key, party_id, reason, documents, corrections
from members join party_ids using (root) left join node_corrections using (node);
