-- The documents, each once, and the parties that they name.

create table bare.parties as
select *, coalesce(register_code, split_part(identifiers['ticker'], ':', -1)) as code
from stored.parties;

create view bare.officers as from with_keys('stored.officers');

create view bare.ends as
select doc_id, unnest([person_key, organisation_key]) as name_key from bare.officers
union all select doc_id, unnest([subject_key, object_key]) from stored.relations
union all select doc_id, unnest([director_key, company_key]) from stored.director_interests
union all select doc_id, unnest([holder_key, company_key]) from stored.substantial_holdings;

-- To tell which facts are new, it is enough to know the documents that name a party to one.
create table bare.asked as
with fresh as (
    select doc_id from stored.documents where list_contains(getvariable('new_runs'), run_id)
), parties as (
    select party_id from stored.party_links semi join fresh using (doc_id)
    semi join (from bare.ends semi join fresh using (doc_id)) using (doc_id, name_key)
)
select doc_id from stored.documents where not getvariable('only_news')
union from fresh
union select doc_id from stored.party_links semi join parties using (party_id)
where getvariable('only_news');

-- The party of each key that a header or a fact has
create table bare.named as
with keys as (
    from (select doc_id, issuer_key as name_key from keyed_documents union all from bare.ends)
    semi join bare.asked using (doc_id)
)
select doc_id, name_key, party_id, name
from (
    select doc_id, name_key, arg_min(party_id, type) as party_id
    from stored.party_links semi join keys using (doc_id, name_key) group by all
) join bare.parties using (party_id);

-- Of the same content under several names, the first to be read stands for all.
create table bare.documents as
select own.doc_id, date, coalesce(ticker, code) as ticker,
       coalesce(named.name, issuer) as issuer, named.party_id as issuer_id,
       coalesce(title, parse_filename(uri) || coalesce(' #' || record_id, '')) as title,
       kind, uri as source, record_id, sha256, page_offsets is not null as has_pages, unread_pages,
       warning, coalesce(list_contains(getvariable('new_runs'), run_id), false) as is_new,
       count(*) over copies as copies
from keyed_documents own semi join bare.asked using (doc_id)
left join bare.named on (named.doc_id, name_key) = (own.doc_id, issuer_key)
left join bare.parties using (party_id)
where status is distinct from 'failed'
window copies as (partition by coalesce(sha256, own.doc_id), issuer_key, date)
qualify row_number() over (copies order by processed_at, uri, record_id) = 1;

-- What every fact and mention says of its document
create view bare.headers as
select doc_id, date, ticker, title, source, record_id, is_new from bare.documents;

-- Without the headers and footers that repeat from page to page
create view bare.mentions as
select date, ticker, parties.name as party, category, entities.name as written, title, source,
       record_id, page, confidence, party_id, doc_id, start_char, end_char, is_new
from stored.entities join stored.party_links using (doc_id, type, name_key)
join bare.parties using (party_id) join bare.headers using (doc_id)
where in_running_text is not true;
