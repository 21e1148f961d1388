-- Give each reference its key under today's rules, and each document its home and its numbers.

create table refs as
select doc, named.type, name_key, spelling, mentions, first_at,
       coalesce(companies.key, people.key) as key, coalesce(companies.stem, people.stem) as stem
from named join spellings using (type, name)
left join companies using (spelling) left join people using (spelling);
drop table named;

-- A document's home is its issuer, or else itself.
create table homes as
select docs.doc, coalesce(stem, content) as home
from docs left join refs on refs.doc = docs.doc and type = 'ORG' and name_key = issuer_key;

-- What identifies a company in a document. An ABN ends in its company's ACN.
create table stated as
with listing as (
    select doc, unnest(named_identifiers, recursive := true), true as is_sure from docs
    union all
    select doc, issuer_key, entry.key, entry.value, entry.key = 'CIK'
    from (select doc, issuer_key, unnest(map_entries(identifiers)) as entry from docs)
    union all
    select doc, issuer_key, 'ticker', ticker, false from docs where ticker is not null
)
select *, case when scheme in ('ABN', 'ACN') then 'ACN ' || right(value, 9)
               when scheme != 'ticker' then scheme || ' ' || value end as number,
       if(scheme = 'ticker', split_part(value, ':', -1), null) as code
from listing where name_key is not null;
