-- A scratch index of a run's output. It lives on disk and is thrown away, so it needs no journal.
pragma journal_mode = off;
pragma synchronous = off;
pragma cache_size = -100000;

create table documents (
    id integer primary key, doc_id text, label text, source text, issuer text, ticker text, date text,
    unread_pages text, error_code text, error text, shown integer default 0
);
-- How often a document names a company or a person. `place` is 1 for the name that it mentions most.
create table counts (
    document integer, place integer, type text, key text, name text, code text, mentions integer, date text,
    primary key (document, place)
) without rowid;
create table officers (
    document integer, person text, person_key text, role text, organisation text, organisation_key text,
    from_issuer integer, event text, page integer
);
