-- The pairs of companies that a number, a ticker or a change of name may join.

create view company_nodes as
select node, print, documents, is_listed, companies.* exclude (spelling, is_full),
       is_full or is_listed as is_full
from nodes join companies using (spelling);

create table node_identifiers as
select node, scheme, value, number, code, bool_or(is_sure) as is_sure, count(*) as documents
from stated join refs using (doc, name_key) where type = 'ORG' group by all
union all by name
select node, 'ticker' as scheme, unnest(codes) as code, true as is_sure, 1 as documents
from entries join nodes using (print);

create table renames as
select former.node as former, latter.node as latter, max(confidence) as confidence,
       bool_or(issuer_key in (subject_key, object_key)) as is_own
from every.relations anti join wrong using (fact_id) join docs using (doc_id)
join refs former on (former.doc, former.type, former.name_key) = (docs.doc, 'ORG', subject_key)
join refs latter on (latter.doc, latter.type, latter.name_key) = (docs.doc, 'ORG', object_key)
where relation = 'renamed' and former.node != latter.node
group by all;

-- Each bearer of a number or a code is paired with its commonest bearer. Codes are used again and
-- on other exchanges, and a letterhead's number may have been given to the wrong issuer, so these
-- join only names that begin alike.
create table pairs as
with bearers as (
    select node, shared, min(scheme) as reason, is_full, sum(own.documents) as documents
    from node_identifiers own join company_nodes using (node),
         unnest([if(is_sure, number, null), coalesce(number, code) || ' ' || first_word]) t(shared)
    where shared is not null and (number is not null or not is_private)
    group by all
)
select distinct node, reason,
       first(node) over (partition by shared order by is_full desc, documents desc, node) as lead
from bearers qualify node != lead;

-- Two different names in one document are those of two companies, unless it says otherwise.
create table together as
with stems as (
    select node, lead, own.stem as one, other.stem as other
    from pairs join company_nodes own using (node) join company_nodes other on other.node = lead
    where own.stem != other.stem and (own.is_full or not starts_with(other.stem, own.stem))
), naming as (select distinct doc, stem from refs where type = 'ORG')
select distinct node, lead
from stems join naming first on first.stem = one
join naming second on (second.doc, second.stem) = (first.doc, other);
