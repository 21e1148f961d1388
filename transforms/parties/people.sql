-- Who stands beside each person. `roots` has the companies' clusters.

-- A person is compared only with those who have the same family name. Those are left as the last
-- linking had them, unless one's document is new, or names a company that is not as it was.
create table blocks as
with reshaped as (
    select root from roots join nodes using (node) left join kept using (node)
    where type = 'ORG' and print in (select print from earlier.nodes)
    group by root having count(distinct lead) != 1 or count(lead) < count(*)
), stirred_docs as (
    select doc from docs where read_at > getvariable('linked_until')
    union select doc from refs join roots using (node) semi join reshaped using (root)
), stirred as (
    select root from refs semi join stirred_docs using (doc) join roots using (node)
    union select root from roots anti join kept using (node)
)
select family, node
from nodes join people using (spelling) join roots using (node), unnest(families) t(family)
window same as (partition by family)
qualify bool_or(root in (from stirred)) over same and count(*) over same > 1;

-- A company's house is that of all whose names begin with the same word of their own.
create table houses as
select node, root, if(is_branded, min(root) over (partition by first_word), root) as house
from company_nodes join roots using (node);

create table employers as
select distinct person.node, root, house
from posts
join refs person on (person.doc, person.type, person.name_key) = (posts.doc, 'PER', person_key)
join refs company on (company.doc, company.type, company.name_key) = (posts.doc, 'ORG', company_key)
join houses on houses.node = company.node
where person.node in (select node from blocks);

create table issuers as
select docs.doc, house from docs
join refs on (refs.doc, type, name_key) = (docs.doc, 'ORG', issuer_key) join houses using (node);

-- The names that a document is most about. One that many issuers name says nothing of anyone.
-- A company is its house, and a person a negative number.
create table casts as
with members as (
    select doc, home, mentions, first_at,
           coalesce(house, -1 - (hash(refs.stem) >> 34)::int) as member
    from refs left join houses using (node) join homes using (doc)
    left join companies using (spelling)
    where type = 'PER' or category not in ('exchange', 'government')
        and companies.stem not in (from everyones)
), telling as (
    select member from (select distinct member, home from members)
    group by member having count(*) <= 12
)
select doc, member, row_number() over (
    partition by doc order by mentions desc, first_at, member
) - 1 as place
from members semi join telling using (member)
where doc in (select doc from refs semi join blocks using (node))
qualify place < 16;
