-- The references that each side of each correction names. A name without a legal form stands for
-- one with it, if no document has it as it is typed.

create macro is_in(file, doc_id, uri, record_id) as
    file is null or file in (doc_id, lower(nfc_normalize(record_id)))
    or ends_with('/' || lower(nfc_normalize(uri)), '/' || file);

create table called as
with exact as (
    select line, side, doc, type, name_key
    from sides join refs on (type, key) = ('ORG', company_key)
    union all
    select line, side, doc, type, name_key
    from sides join refs on (type, key) = ('PER', person_key)
    union all
    select line, side, doc, 'ASSET', object_key
    from sides join every.relations on object_key = asset_key join docs using (doc_id)
    where kind = 'wrong'
)
select *, true as is_exact from exact
union all
select line, side, doc, type, name_key, false
from sides anti join exact using (line, side) join refs on (type, stem) = ('ORG', short_stem);

-- Where both sides name one reference, it is that of the side that says more.
create table matches as
select line, side, doc, type, name_key
from called join sides using (line, side) join docs using (doc)
where is_in(file, doc_id, uri, record_id)
qualify kind != 'different' or row_number() over (
    partition by line, doc, type, name_key order by file is null, not is_exact, side
) = 1;

delete from refs using (from matches join sides using (line, side) where kind = 'not a name') gone
where (refs.doc, refs.type, refs.name_key) = (gone.doc, gone.type, gone.name_key);

create view statements as
select fact_id, doc_id, [status, 'position'] as facts, [person_key, organisation_key] as ends,
       role as detail
from keyed_officers
union all select fact_id, doc_id, [relation], [subject_key, object_key], value from every.relations
union all
select fact_id, doc_id, ['trade'], [director_key, company_key], quantity::varchar
from every.director_interests
union all
select fact_id, doc_id, ['holding'], [holder_key, company_key], null
from every.substantial_holdings;

create macro plain(text) as regexp_replace(lower(text), '[^\pL\pN]', '', 'g');

-- A fact is wrong if a line names its ends, or says that one of them is no name.
create view named_wrong as
with ends as (
    select fact_id, doc, facts, detail, unnest(ends) as name_key, unnest([0, 1]) as place
    from statements join docs using (doc_id) where doc in (select doc from matches)
)
select line, fact_id
from ends join matches using (doc, name_key) join sides using (line, side)
where kind = 'not a name' or kind = 'wrong' and list_contains(facts, fact)
    and (sides.detail is null or plain(sides.detail) = plain(ends.detail))
group by line, fact_id, names
having count(distinct side) = names and count(distinct place) >= names;

create table wrong as from named_wrong;
