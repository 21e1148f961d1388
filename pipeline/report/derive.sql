-- Run once the rows are in.
create index counts_by_name on counts (type, key, date, mentions);
create index officers_by_person on officers (person_key);
create index officers_by_organisation on officers (organisation_key);
create index officers_by_document on officers (document);
create index documents_by_id on documents (doc_id);

-- A name is shown in its commonest spelling that is not all capitals.
create table names as
with spellings as (
    select type, key, name, max(code) as code, count(*) as documents, sum(mentions) as mentions, max(date) as latest
    from counts group by type, key, name
), ranked as (
    select *, row_number() over (partition by type, key order by name = upper(name), documents desc, name) as place
    from spellings
)
select type, key, max(iif(place = 1, name, null)) as name, max(code) as code, sum(documents) as documents,
       sum(mentions) as mentions, max(latest) as latest
from ranked group by type, key
order by documents desc, mentions desc, key;

create unique index names_by_key on names (type, key);
