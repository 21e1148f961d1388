-- The facts, with their parties. One that several documents tell has one row, and `told` counts
-- them. It `is_new` if no earlier run had it.

-- What tells two posts of one person at one company apart. "COO" is "Chief Operating Officer".
create macro post_of(role, role_class) as
    case when role_class in ('chair', 'ceo', 'cfo', 'secretary', 'director') then role_class
         when role not like '% %' then lower(role)
         else lower(regexp_replace(role, '(?i)\b(?:of|and|the)\b|(\pL)\pL*|\PL', '\1', 'g')) end;

-- Format 1 stored no sentence for a post, so it has its person's mention.
create view bare.posts as
select posts.* exclude (entity_id, person, organisation, start_char, end_char),
       coalesce(who.name, person) as person, who.party_id as person_id,
       coalesce(own.name, organisation) as organisation, own.party_id as organisation_id,
       coalesce(posts.start_char, mention.start_char) as start_char,
       coalesce(posts.end_char, mention.end_char) as end_char,
       post_of(role, role_class) as post, headers.* exclude (doc_id)
from bare.officers posts join bare.headers using (doc_id)
left join bare.named who on (who.doc_id, who.name_key) = (posts.doc_id, person_key)
left join bare.named own on (own.doc_id, own.name_key) = (posts.doc_id, organisation_key)
left join (
    select doc_id, entity_id, start_char, end_char from stored.entities
    where doc_id in (select doc_id from stored.officers where start_char is null)
) mention on (mention.doc_id, mention.entity_id) = (posts.doc_id, posts.entity_id);

-- A report retells a change for up to a year. One whose day is months from the last is another.
create view bare.changes as
with told as (
    select *, concat_ws('|', coalesce(person_id, doc_id || person),
                        coalesce(organisation_id, doc_id), status, post) as change_key
    from bare.posts where status in ('joins', 'leaves')
), gaps as (
    select *, date - lag(date) over earlier > 366
        or abs(effective_date - lag(effective_date ignore nulls) over earlier) > 92 as is_another
    from told window earlier as (partition by change_key order by date, doc_id, start_char)
), numbered as (
    select *, count(*) filter (is_another) over (
        partition by change_key order by date, doc_id, start_char
    ) as occasion
    from gaps
)
select date, ticker, person, status as change, role, organisation, effective_date, role_class,
       title, source, record_id, page, confidence, count(distinct doc_id) over same as told,
       person_id, organisation_id, doc_id, start_char, end_char,
       bool_and(is_new) over same as is_new
from numbered
window same as (partition by change_key, occasion)
qualify row_number() over (
    same order by effective_date is null, date, confidence desc, doc_id, start_char
) = 1;

-- A notice may list two equal parcels, so those of one document stay two.
create view bare.trades as
with told as (
    select trades.* exclude (director, company), headers.* exclude (doc_id),
           coalesce(who.name, director) as director, who.party_id as director_id,
           coalesce(own.name, company) as company, own.party_id as company_id,
           row_number() over (
               partition by trades.doc_id, director_key, direction, quantity order by start_char
           ) as parcel
    from stored.director_interests trades join bare.headers using (doc_id)
    left join bare.named who on (who.doc_id, who.name_key) = (trades.doc_id, director_key)
    left join bare.named own on (own.doc_id, own.name_key) = (trades.doc_id, company_key)
    where direction in ('acquired', 'disposed')
)
select date, ticker, director, direction, quantity, security, company, changed_on, nature, price,
       amount, currency, title, source, record_id, page, confidence, count(*) over same as told,
       director_id, company_id, doc_id, start_char, end_char, bool_and(is_new) over same as is_new
from told
window same as (partition by coalesce(director_id, doc_id), coalesce(company_id, doc_id),
                             coalesce(changed_on::varchar, doc_id), direction, quantity, parcel)
qualify row_number() over (same order by date, confidence desc, doc_id) = 1;

create view bare.holdings as
with told as (
    select notices.* exclude (holder, company), headers.* exclude (doc_id),
           coalesce(who.name, holder) as holder, who.party_id as holder_id,
           coalesce(own.name, company) as company, own.party_id as company_id
    from stored.substantial_holdings notices join bare.headers using (doc_id)
    left join bare.named who on (who.doc_id, who.name_key) = (notices.doc_id, holder_key)
    left join bare.named own on (own.doc_id, own.name_key) = (notices.doc_id, company_key)
)
select date, ticker, holder,
       case form when '603' then 'becomes substantial' when '605' then 'ceases'
            else case sign(percent_after - percent_before)
                      when 1 then 'increases' when -1 then 'decreases' else 'changes' end
       end as change,
       company, percent_before, percent_after, votes_before, votes_after, changed_on, form, title,
       source, record_id, page, confidence, count(*) over same as told, holder_id, company_id,
       doc_id, start_char, end_char, bool_and(is_new) over same as is_new
from told
window same as (partition by coalesce(holder_id, doc_id), coalesce(company_id, doc_id),
                             coalesce(changed_on::varchar, doc_id), form, votes_after,
                             percent_after)
qualify row_number() over (same order by date, confidence desc, doc_id) = 1;

-- A telling without a sum or a percentage is of the last relation that had one, within a year. A
-- change of name keeps its names as they are written, since both are one party's.
create view bare.relations as
with told as (
    select stated.* exclude (subject, object), headers.* exclude (doc_id),
           if(relation = 'renamed', subject, coalesce(one.name, subject)) as subject,
           if(relation = 'renamed', object, coalesce(other.name, object)) as object,
           one.party_id as subject_id, other.party_id as object_id,
           [if(relation = 'renamed', subject_key, coalesce(one.party_id, subject_key)),
            if(relation = 'renamed', object_key, coalesce(other.party_id, object_key))] as ends,
           nullif(concat_ws('|', amount, percent), '') as size
    from stored.relations stated join bare.headers using (doc_id)
    left join bare.named one on (one.doc_id, one.name_key) = (stated.doc_id, subject_key)
    left join bare.named other on (other.doc_id, other.name_key) = (stated.doc_id, object_key)
        and relation != 'operates'
), keyed as (
    select *, relation || if(relation = 'agreement', list_sort(ends), ends)::varchar as relation_key
    from told where ends[1] is distinct from ends[2]
), gaps as (
    select *, date - lag(date) over earlier > 366 as is_another, coalesce(
        last_value(size ignore nulls) over earlier,
        first_value(size ignore nulls) over (
            earlier rows between current row and unbounded following
        )
    ) as nearest_size
    from keyed window earlier as (partition by relation_key order by date, doc_id, start_char)
), numbered as (
    select *, count(*) filter (is_another) over (
        partition by relation_key order by date, doc_id, start_char
    ) as occasion
    from gaps
)
select date, ticker, subject, relation, object, value, amount, currency, percent, title, source,
       record_id, page, confidence, count(distinct doc_id) over same as told, subject_id, object_id,
       doc_id, start_char, end_char, bool_and(is_new) over same as is_new
from numbered
window same as (partition by relation_key, occasion, nearest_size)
qualify row_number() over (same order by value is null, date, confidence desc, doc_id) = 1;

create macro is_deal(relation) as relation in ('acquires', 'sells', 'agreement');
create view bare.deals as from bare.relations where is_deal(relation);
