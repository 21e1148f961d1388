-- Group the references into nodes. A node's context depends on no other document, so tomorrow's
-- documents add nodes, or add to them, and never part one.

create table posts as
select refs.doc, person_key, organisation_key as company_key, refs.stem as company,
       status != 'held' as is_current
from keyed_officers anti join wrong using (fact_id) join docs using (doc_id)
join refs on (refs.doc, type, name_key) = (docs.doc, 'ORG', organisation_key);

-- A person's context is an employer or the document's home, and a short name's is that home.
-- A company's own number, a short name's ticker, and a correction for one file set a name apart.
create table placed as
with employers as (
    select doc, 'PER' as type, person_key as name_key,
           arg_min(company, (not is_current, company)) as employer
    from posts group by all
), own as (
    select doc, 'ORG' as type, name_key, min(code) as code,
           min(number) filter (is_sure and scheme != 'ISIN') as number
    from stated group by all
), singled as (
    select distinct doc, type, name_key, content
    from matches join sides using (line, side) join docs using (doc)
    where file is not null and kind in ('same', 'different')
)
select refs.*, md5_number_lower(concat_ws('|', type, key,
    if(is_full, null, coalesce(employer, home)), if(is_full, null, code), number, content
)) as print
from refs join homes using (doc)
left join (select spelling, is_full from companies) using (spelling)
left join employers using (doc, type, name_key)
left join own using (doc, type, name_key)
left join singled using (doc, type, name_key);
drop table refs;

-- A registered company is a node in no document.
create table entries as
select md5_number_lower('register|' || key) as print, min(spelling) as spelling,
       list(code order by place, code) as codes
from listed join spellings on (type, spellings.name) = ('ORG', listed.name)
join companies using (spelling)
group by key;

-- A node's `print` is the same in every linking. Its number is not.
create table nodes as
select (row_number() over (order by documents desc, print) - 1)::int as node, * from (
    select print, min(type) as type, min(key) as key, min(spelling) as spelling,
           count(*)::int as documents, false as is_listed
    from placed group by print
    union all
    select print, 'ORG', key, spelling, 0, true from entries join companies using (spelling)
);

create table refs as
select doc, placed.type, name_key, placed.spelling, stem, mentions, first_at, node
from placed join nodes using (print);
drop table placed;
