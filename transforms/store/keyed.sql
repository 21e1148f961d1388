-- Format 1 stored no key for an issuer or a post, and no status. Its mentions have the keys.

create view older_keys as
select doc_id, type, canonical_name as name, min(name_key) as name_key from stored.entities
where type in ('ORG', 'PER') and doc_id in (select doc_id from stored.documents where kind is null)
group by all;

create view keyed_documents as
select documents.* replace (coalesce(issuer_key, name_key) as issuer_key)
from stored.documents
left join older_keys on (older_keys.doc_id, type, name) = (documents.doc_id, 'ORG', issuer);

create macro with_keys(officers_table) as table
select posts.* replace (
    coalesce(person_key, who.name_key) as person_key,
    coalesce(organisation_key, own.name_key) as organisation_key,
    coalesce(status, case event when 'appointed' then 'joins' when 'resigned' then 'leaves' end,
             'holds') as status
)
from query_table(officers_table) posts
left join older_keys who on (who.doc_id, who.type, who.name) = (posts.doc_id, 'PER', person)
left join older_keys own on (own.doc_id, own.type, own.name) = (posts.doc_id, 'ORG', organisation);
