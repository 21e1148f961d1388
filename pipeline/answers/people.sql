-- Each person at each organisation: present, proposed or past, by the latest word on each post.

create macro seniority(role_class) as list_position(
    ['chair', 'ceo', 'director', 'cfo', 'secretary', 'executive', 'other'], role_class
);

create view bare.people as
with dated as (
    -- A change counts from its day, so a signature before that day does not undo it. An undated
    -- departure is taken to be the last word.
    select *, coalesce(if(status in ('joins', 'leaves'), greatest(effective_date, date), date),
                       if(status = 'leaves', date '9999-01-01', date '0001-01-01')) as as_of,
           list_position(['held', 'proposed', 'holds', 'leaves', 'joins'], status) as force,
           min(date) over pair as first_seen, max(date) over pair as last_seen
    from bare.posts where person_id is not null and organisation_id is not null
    window pair as (partition by person_id, organisation_id)
), latest as (
    from dated qualify row_number() over (
        partition by person_id, organisation_id, post
        order by as_of desc, force desc, confidence desc, doc_id, start_char
    ) = 1
), judged as (
    -- Who leaves the board leaves its chair and its committees.
    select *, max(as_of) filter (status = 'leaves' and post = 'director') over (
               partition by person_id, organisation_id
           ) as off_board,
           case when status = 'leaves' then if(effective_date > current_date, 'present', 'past')
                when status = 'held' then 'past'
                when role_class in ('chair', 'committee') and status = 'holds'
                    and as_of <= off_board and off_board <= current_date then 'past'
                when status = 'proposed' then 'proposed'
                else 'present' end as standing
    from latest
), shown as (
    from judged qualify rank() over (
        partition by person_id, organisation_id
        order by list_position(['present', 'proposed', 'past'], standing)
    ) = 1
)
select date, ticker, person, standing as status,
       string_agg(role, '; ' order by seniority(role_class), role) over pair as roles, organisation,
       first(role_class order by seniority(role_class)) over pair as role_class, first_seen,
       last_seen, if(shown.status = 'leaves', effective_date, null) as leaves_on, title, source,
       record_id, page, confidence, person_id, organisation_id, doc_id, start_char, end_char,
       bool_or(is_new) over pair as is_new
from shown
window pair as (partition by person_id, organisation_id)
qualify row_number() over (pair order by as_of desc, force desc, confidence desc, doc_id) = 1;
