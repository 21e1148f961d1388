-- What each name without a legal form may stand for. `roots` has the clusters so far.

create table popularity as
select stem, count(*) as documents, bool_or(name_key = issuer_key) as is_issuer,
       bool_or(node in (select node from node_identifiers where code is not null)) as has_code
from refs join docs using (doc) where type = 'ORG' group by stem;

-- An issuer's documents spell it in several ways, which all begin with its own word.
create table shared_homes as
select doc, coalesce(brand, home) as home
from homes left join (
    select stem as home, min(first_word) as brand from companies where is_branded group by stem
) using (home);

-- A stem is left out if all its nodes are with a full name already.
create table short_nodes as
with markets as (  -- the documents that name a registered company in full
    select distinct doc from refs join companies using (spelling)
    where key in (select key from company_nodes where is_listed and not is_vague)
), open_stems as (
    select stem from company_nodes join roots using (node)
    qualify not bool_or(is_full) over (partition by root)
)
select node, refs.stem, is_vague, is_branded, min(home) as home,
       bool_or(markets.doc is not null) as in_market, min(code) as code
from refs join company_nodes using (node) join shared_homes using (doc)
left join markets using (doc)
left join (select node, min(code) as code from node_identifiers group by node) using (node)
where not is_full and refs.stem in (from open_stems) group by all;

-- A row for each home whose documents show the meaning. `rank` is that of a short form which
-- follows from the name.
create table meanings as
with by_name as (
    from (
        select node, unnest(short_forms, recursive := true) from company_nodes
        union all select node, stem, 1 from company_nodes where is_listed and form = ''
    ) semi join short_nodes using (stem)
), defined as (
    select short.stem, refs.node, home, count(distinct doc) as documents
    from written join spellings using (name) join companies short using (spelling)
    join refs using (doc, name_key, type) join shared_homes using (doc)
    join company_nodes long using (node)
    where type = 'ORG' and not short.is_full and short.stem != long.stem
        and short.stem in (select stem from short_nodes)
        and not (starts_with(long.stem, short.stem) and long.is_offshoot)
    group by all
)
select by_name.stem, node, 'name' as source, rank, home, count(doc) as documents
from by_name left join refs using (node) left join shared_homes using (doc) group by all
union all by name
select *, 'defined' as source from defined
union all by name
select lower(unnest(codes)) as stem, node, 'code' as source, 0 as documents
from entries join nodes using (print);
