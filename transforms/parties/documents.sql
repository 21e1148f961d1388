create table docs as
select (row_number() over (order by doc_id) - 1)::int as doc, doc_id, uri, record_id,
       coalesce(sha256, doc_id) as content, date, coalesce(epoch_us(processed_at), 0) as read_at,
       issuer, issuer_key, ticker, identifiers, named_identifiers
from (select distinct on (doc_id) * exclude (text) from keyed_documents)
where status is distinct from 'failed';

create table keyed_officers as
select fact_id, doc_id, status, role, person, person_key, organisation, organisation_key
from with_keys('every.officers');
