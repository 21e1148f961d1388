import pytest

from transforms.facts.posts import post_key, role_class

CLASSES = {
    "chair": ["Chair", "Non-Executive Chairman", "Chairman of the Board of Directors"],
    "ceo": ["CEO", "Group Chief Executive", "Managing Director", "interim CEO"],
    "cfo": ["CFO", "Chief Financial Officer (CFO)", "Finance Director"],
    "secretary": ["Joint Company Secretary"],
    "director": ["Board", "board member", "Independent Non-Executive Director", "Deputy Chair"],
    "committee": ["Chair of the Audit and Risk Committee", "Remuneration Committee"],
    "executive": ["COO", "Director of Marketing", "Vice President, Sales", "Deputy CEO"],
    "other": ["Co-Founder", "Advisory Board", "Assistant Secretary", "Partner"],
}


@pytest.mark.parametrize(("wanted", "roles"), CLASSES.items())
def test_role_class(wanted, roles):
    assert {role: role_class(role) for role in roles} == dict.fromkeys(roles, wanted)


def test_a_post_has_one_key_however_it_is_spelled_and_no_other_has_it():
    posts = [
        ["CEO", "Chief Executive Officer", "Group Chief Executive"],
        ["interim CEO"],
        ["MD", "Managing Director"],
        ["Board", "Director", "NON-EXECUTIVE DIRECTOR", "Board of Directors"],
        ["Chair", "Chairman of the Board", "Non Executive Chairwoman"],
        ["Deputy Chair"],
        ["Audit Committee", "member of the Audit Committee"],
        ["Chair of the Audit Committee", "Audit Committee Chairman"],
        ["SVP, Finance", "Senior Vice President of Finance"],
    ]
    keys = [{post_key(role) for role in spellings} for spellings in posts]
    assert [len(own) for own in keys] == [1] * len(posts)
    assert len(set.union(*keys)) == len(posts)
