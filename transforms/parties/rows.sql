-- The rows of `parties` and `party_links`.

create table party_refs as
select root, doc, type, name_key, spelling, reason from refs join roots using (node);

create view linked.party_links as
select doc_id, type, name_key, party_id, reason
from party_refs join party_ids using (root) join docs using (doc)
order by doc, type, name_key;

create table party_spellings as
select root, spelling, count(*) as documents from party_refs group by all;

-- A name is former if a document says so, or if its number has since stood after another name.
create table formers as
with dated as (
    select root, number, stem, min(date) as first_date, max(date) as last_date
    from stated join party_refs using (doc, name_key) join companies using (spelling)
    join docs using (doc)
    where type = 'ORG' and number is not null and is_full group by all
)
select old.root, was.stem from renames
join roots old on old.node = former join roots new on (new.node, new.root) = (latter, old.root)
join company_nodes was on was.node = former join company_nodes now on now.node = latter
where was.stem != now.stem
union
select root, old.stem from dated old join dated new using (root, number)
where old.last_date < new.first_date and jaro_winkler_similarity(old.stem, new.stem) < 0.97;

-- A party's names, the best first: in a document, today's, full, common, and not in capitals
create table party_names as
with names as (
    select root, spelling, documents, true as is_own from party_spellings
    union all
    select root, spellings.spelling, count(*), false
    from written join party_refs using (doc, name_key) join spellings using (type, name)
    group by all
    union all
    select root, spelling, 0, false from nodes join roots using (node) where is_listed
), described as (
    select names.root, type, coalesce(shown, name) as name,
           coalesce(companies.key, people.key) as key, category, is_own, documents,
           formers.root is not null as is_former,
           coalesce(is_full and (not is_known or name like '% % %'), people.key not like '_ %')
               as is_full,
           sum(documents) over (partition by names.root, is_own, companies.key, people.key) as uses
    from names join spellings using (spelling)
    left join companies using (spelling) left join people using (spelling)
    left join formers on (formers.root, formers.stem) = (names.root, companies.stem)
), ranked as (
    select root, type, name, key, category, is_former, row_number() over (
        partition by root order by not is_own, is_former, not is_full, uses desc,
            name = upper(name) or type = 'PER' and name like '%,%',
            documents desc, length(name) desc, name
    ) as place
    from described
)
from ranked semi join party_ids using (root)
qualify place = min(place) over (partition by root, key);

-- A code belongs to one party, even where a register gives it to two names.
create table party_codes as
with claims as (
    select root, code, place, (select sum(documents) from members own where own.root = roots.root)
        as documents
    from (select print, unnest(codes) as code, generate_subscripts(codes, 1) as place from entries)
    join nodes using (print) join roots using (node) semi join party_ids using (root)
), uses as (
    select root, code, sum(documents) as uses from node_identifiers join roots using (node)
    where code is not null group by all
), own as (
    from claims qualify row_number() over (partition by code order by documents desc, root) = 1
)
select root, first(code order by uses desc, place, code) as register_code
from own join uses using (root, code) group by root;

-- Likewise a number, which a wrong issuer may have been given. Of a party's several, the commonest.
create table party_identifiers as
with counted as (
    select root, scheme, value, bool_or(is_sure) as is_sure, sum(documents) as documents
    from node_identifiers join roots using (node) where value is not null group by all
), own as (
    from counted qualify scheme = 'ticker' or row_number() over (
        partition by scheme, value order by is_sure desc, documents desc, root
    ) = 1
), best as (
    select root, scheme, first(value order by is_sure desc, documents desc, value) as value
    from own group by all
)
select root, map_from_entries(list((scheme, value) order by scheme)) as identifiers
from best group by root;

create view linked.parties as
with spans as (
    select root, count(distinct doc)::int as documents, min(date) as first_date,
           max(date) as last_date
    from party_refs join docs using (doc) group by root
), others as (
    select root, list(name order by place) filter (not is_former) as aliases,
           list(name order by place) filter (is_former) as former_names
    from party_names where place > 1 group by root
)
select party_id, type, name, coalesce(category, 'person') as category,
       coalesce(aliases, []) as aliases, coalesce(former_names, []) as former_names, register_code,
       coalesce(identifiers, map {}) as identifiers, documents, first_date, last_date, former_ids
from party_ids join spans using (root) join party_names using (root) left join others using (root)
left join party_codes using (root) left join party_identifiers using (root)
where place = 1
order by documents desc, party_id;
