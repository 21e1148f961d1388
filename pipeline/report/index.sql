-- What the pages are made from. `changes`, `trades`, `holdings` and `relations` are there already.

create table documents as
select *, row_number() over (order by date desc, is_new desc, doc_id) as place,
       place <= getvariable('max_documents') as has_page
from bare.documents;

-- A party's place in a document is its first mention that is no page header.
create table appearances as
select party_id, doc_id, count(entity_id) as mentions,
       arg_min({start_char: start_char, end_char: end_char, page: page},
               (in_running_text, start_char)) as first
from stored.party_links semi join documents using (doc_id)
left join stored.entities using (doc_id, type, name_key)
group by all;

create table parties as
select own.* exclude (documents), counted.documents, mentions,
       row_number() over (order by counted.documents desc, mentions desc, party_id) as place,
       place <= getvariable('max_names') as has_page,
       category in ('exchange', 'government') as is_authority
from bare.parties own join (
    select party_id, count(*) as documents, sum(mentions)::bigint as mentions
    from appearances group by party_id
) counted using (party_id);

create macro relation_words(relation) as map {
    'subsidiary': 'is a subsidiary of', 'shareholder': 'holds shares in', 'acquires': 'buys',
    'sells': 'sells', 'operates': 'owns or operates', 'advises': 'advises',
    'agreement': 'has an agreement with', 'renamed': 'is now called'
}[relation];
create macro post_words(status) as map {
    'joins': 'joins as', 'leaves': 'leaves as', 'holds': 'is', 'held': 'was',
    'proposed': 'is proposed as'
}[status];
create macro nature_words(nature) as map {
    'on_market': 'on market', 'off_market': 'off market', 'issue': 'issued',
    'exercise': 'exercised', 'lapse': 'lapsed', 'other': 'other'
}[nature];
create macro in_percent(share) as printf('%g%%', share);
create macro in_brackets(words) as '(' || words || ')';

-- All that each document with a page says, whether or not another has said it
create table statements as
from (
    select doc_id, start_char, end_char, status not in ('joins', 'leaves') as is_background,
           concat_ws(' ', person, post_words(status), role || coalesce(', ' || organisation, ''),
                     in_brackets(effective_date)) as words
    from bare.posts
    union all
    select doc_id, start_char, end_char, false,
           concat_ws(' ', subject, relation_words(relation), object, in_brackets(value))
    from stored.relations
    union all
    select doc_id, start_char, end_char, false,
           concat_ws(' ', director, direction, format('{:,}', quantity), security)
    from stored.director_interests
    union all
    select doc_id, start_char, end_char, false, concat_ws(' ', holder, case
        when form = '605' then 'is no longer a substantial holder of'
        when percent_after is null then 'holds shares in'
        else 'holds ' || in_percent(percent_after) || ' of'
    end, company)
    from stored.substantial_holdings
) semi join (from documents where has_page) using (doc_id);

create table people as from bare.people;

-- The lines of each party's page. Each has the other party, some words, and its proof.
create macro line(own, part, their_id, their_name) as
    {party_id: own, section: part, other_id: their_id, other: their_name};
create table lines as
with stakes as (  -- the latest word on each
    from (
        select subject_id as owner_id, subject as owner, object_id as owned_id, object as owned,
               concat_ws(' ', 'Shareholder', in_brackets(value)) as words, false as is_parent, date,
               doc_id, start_char, end_char, page
        from relations where relation = 'shareholder'
        union all
        select object_id, object, subject_id, subject, value, true, date, doc_id, start_char,
               end_char, page
        from relations where relation = 'subsidiary'
        union all
        select holder_id, holder, company_id, company,
               if(form = '605', 'No longer a substantial holder',
                  concat_ws(' ', 'Substantial holder', in_brackets(in_percent(percent_after)))),
               false, coalesce(changed_on, date), doc_id, start_char, end_char, page
        from holdings
    )
    qualify row_number() over (
        partition by coalesce(owner_id, owner), coalesce(owned_id, owned)
        order by date desc, is_parent desc, words, doc_id
    ) = 1
), latest as (
    from relations where relation in ('operates', 'advises')
    qualify row_number() over (
        partition by relation, coalesce(subject_id, subject), lower(coalesce(object_id, object))
        order by date desc, value is null, doc_id
    ) = 1
), both_ways as (
    select unnest([
               line(organisation_id, status, person_id, person),
               line(person_id, status, organisation_id, organisation)
           ], recursive := true),
           concat_ws(' ', roles, in_brackets('until ' || leaves_on)) as words,
           date, doc_id, start_char, end_char, page
    from people
    union all
    select owned_id, 'owners', owner_id, owner,
           if(is_parent, concat_ws(' ', 'Parent', in_brackets(words)), words),
           date, doc_id, start_char, end_char, page
    from stakes
    union all
    select owner_id, if(is_parent, 'subsidiaries', 'stakes'), owned_id, owned, words,
           date, doc_id, start_char, end_char, page
    from stakes
    union all
    select subject_id, if(relation = 'operates', 'projects', 'clients'), object_id, object, value,
           date, doc_id, start_char, end_char, page
    from latest
    union all
    select object_id, 'advisers', subject_id, subject, value,
           date, doc_id, start_char, end_char, page
    from latest where relation = 'advises'
    union all
    select unnest([
               line(subject_id, 'deals', object_id, object),
               line(object_id, 'deals', subject_id, subject)
           ], recursive := true),
           concat_ws(' ', subject, relation_words(relation), object, in_brackets(value)),
           date, doc_id, start_char, end_char, page
    from relations where is_deal(relation)
    union all
    select unnest([
               line(director_id, 'trades', company_id, company),
               line(company_id, 'trades', director_id, director)
           ], recursive := true),
           concat_ws(' ', direction, format('{:,}', quantity), security,
                     in_brackets(nature_words(nature))),
           coalesce(changed_on, date), doc_id, start_char, end_char, page
    from trades
)
select both_ways.*, seniority(role_class) as seniority from both_ways
left join people on (organisation_id, person_id, status) = (party_id, other_id, section)
where party_id is not null;

-- A document is about the few names that it has; or, if it has a long list of them, as an annexure
-- is, about those that it comes back to.
create table casts as
select doc_id, party_id from appearances join parties using (party_id)
where not is_authority
window document as (partition by doc_id)
qualify (count(*) over document <= 20 or appearances.mentions >= 3)
    and row_number() over (document order by appearances.mentions desc, first.start_char) <= 12;

create table companions as
with latest as (
    select party_id, doc_id from appearances join documents using (doc_id)
    semi join (from parties where has_page) using (party_id)
    qualify row_number() over (partition by party_id order by documents.place) <= 200
), together as (
    select latest.party_id, casts.party_id as other_id, count(*) as documents
    from latest join casts using (doc_id) where latest.party_id != casts.party_id group by all
)
select together.party_id, other_id, name as other, together.documents
from together join parties on parties.party_id = other_id
qualify row_number() over (
    partition by together.party_id order by together.documents desc, parties.place
) <= 15;
