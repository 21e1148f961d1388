-- Every company and person that each document names, from its mentions, its header and its facts.

create table tagged as
select doc, type, name_key, min(coalesce(canonical_name, name, name_key)) as name,
       count(*)::int as mentions, min(start_char) as first_at, min(register_code) as code
from stored.entities join docs using (doc_id)
where type in ('ORG', 'PER') and name_key is not null
group by all;

-- A user may give an issuer, and a form's field may hold a name that was not tagged.
create table named as
with others as (
    select doc_id, 'ORG' as type, issuer_key as name_key, issuer as name from docs
    union all select doc_id, 'PER', person_key, person from keyed_officers
    union all select doc_id, 'ORG', organisation_key, organisation from keyed_officers
    union all select doc_id, 'PER', director_key, director from every.director_interests
    union all select doc_id, 'ORG', company_key, company from every.director_interests
    union all select doc_id, 'ORG', company_key, company from every.substantial_holdings
    union all select doc_id, 'ORG', holder_key, holder from every.substantial_holdings
)
from tagged
union all by name
select doc, max(type) as type, name_key, min(name) as name, 0 as mentions
from others join docs using (doc_id) anti join tagged using (doc, name_key)
where name_key is not null and name is not null
group by doc, name_key;
drop table tagged;

-- The other spellings that a document resolved to a company's fullest name
create table written as
select distinct doc, name_key, name
from stored.entities join docs using (doc_id)
where type = 'ORG' and name != canonical_name;

-- Without its register, an output still shows what codes its mentions were given.
insert into listed
select first(name order by length(name) desc, name), code, 0
from named anti join listed using (code) where code is not null group by code;

create table spellings as
select row_number() over ()::int as spelling, * from (
    select type, name from named
    union select 'ORG', name from written
    union select 'ORG', name from listed
);
