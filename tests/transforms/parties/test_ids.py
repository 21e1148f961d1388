import random

import pytest

from benchmarks.made_up import write_output
from gazetteers import files
from tests.pipeline.jobs import rows
from tests.transforms.parties.linked import ABN, Linked, appoints, by, linked, news
from transforms.parties import company_names, people
from transforms.parties.linking import Given, update_parties
from transforms.store.reading import OutputReader


def test_a_party_keeps_its_id_and_its_names_when_a_rival_arrives(tmp_path):
    out = linked(tmp_path, by("Zentary Gold Limited"), news("Zentary"))
    before = out.ids
    out.add(c=by("Zentary Energy Limited"), d=news("Zentary", "Harl")).link()
    assert before.items() <= out.ids.items()
    assert out.groups("zentary") == ["ab", "c", "d"]
    assert out.link(afresh=True).groups("zentary") == ["a", "bd", "c"]
    assert out.ids["a", "zentary gold ltd"] == before["a", "zentary gold ltd"]


def test_a_merge_keeps_the_older_id_and_lists_the_other(tmp_path):
    out = linked(tmp_path, by("Morvath Nickel Limited"))
    older = out.ids["a", "morvath nickel ltd"]
    out.add(b=by("Zentary Gold Limited"), c=news("Zentary Gold Limited")).link()
    newer = out.ids["b", "zentary gold ltd"]
    renamed = "[ORG Zentary Gold Limited] (formerly [ORG Morvath Nickel Limited]) began drilling."
    [party] = out.add(d=renamed).link().rows("parties")
    assert (party["party_id"], party["former_ids"]) == (older, [newer])


def test_an_id_outlasts_the_document_that_founded_it(tmp_path):
    out = linked(tmp_path, appoints("Harl Limited", "Nerida Voskuyl"))
    before = out.ids
    out.add(b=appoints("Morvath Limited", "Nerida Voskuyl")).link().remove(1).link()
    assert out.ids["b", "nerida voskuyl"] == before["a", "nerida voskuyl"]
    out.add(c=news("Harl Limited")).link()
    assert out.ids["c", "harl ltd"] == before["a", "harl ltd"]


def test_an_id_outlasts_a_new_reading_that_finds_a_number(tmp_path):
    out = linked(tmp_path, news("Harl Limited"))
    before = out.ids
    assert out.remove(1).add(a=f"[ORG Harl Limited] ABN {ABN}").link().ids == before


def test_a_link_goes_with_the_document_that_proved_it(tmp_path):
    out = linked(tmp_path, by("Morvath Nickel Limited"), by("Zentary Gold Limited"))
    before = out.ids
    renamed = "[ORG Zentary Gold Limited] (formerly [ORG Morvath Nickel Limited]) began drilling."
    assert len(out.add(c=renamed).link().rows("parties")) == 1
    assert out.remove(2).link().ids == before


def test_the_order_of_the_documents_does_not_matter(tmp_path):
    texts = {
        "a": appoints("Zentary Gold Limited", "Robert Brown"),
        "b": appoints("Zentary Gold", "Bob Brown"),
        "c": news("Zentary", "Harl"),
        "d": appoints("Harl Resources Limited", "Robert Brown"),
    }
    together, apart = Linked(tmp_path / "1").add(**texts), Linked(tmp_path / "2")
    for name in random.Random(1).sample(list(texts), len(texts)):
        apart.add(**{name: texts[name]})
    assert together.link().rows("parties") == apart.link().rows("parties")


def test_more_documents_change_no_id_but_by_a_merge(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.made_up.PART", 40)
    write_output(tmp_path, 440)
    last = {path: path.read_bytes() for path in tmp_path.glob("*/000000400.parquet")}

    def link():
        update_parties(OutputReader(str(tmp_path)), Given())
        return {(r["doc_id"], r["name_key"]): r["party_id"] for r in rows(tmp_path, "party_links")}

    for path in last:
        path.unlink()
    before = link()
    for path, content in last.items():
        path.write_bytes(content)
    after = link()
    ids = {
        row["party_id"]: {row["party_id"], *row["former_ids"]} for row in rows(tmp_path, "parties")
    }
    assert len(after) > len(before) > 4000
    assert all(id in ids[after[reference]] for reference, id in before.items())


def test_a_new_document_about_companies_can_join_people_whom_it_does_not_name(tmp_path):
    out = linked(
        tmp_path,
        appoints("Morvath Nickel Limited", "Robert Brown"),
        appoints("Zentary Gold Limited", "Robert Brown"),
    )
    assert out.groups("brown") == ["a", "b"]
    renamed = "[ORG Zentary Gold Limited] (formerly [ORG Morvath Nickel Limited]) began drilling."
    assert out.add(c=renamed).link().groups("brown") == ["ab"]


def test_a_later_linking_reads_and_compares_only_what_is_new(tmp_path, monkeypatch):
    names = ("Nerida Voskuyl", "Robert Brown")
    issuers = ("Harl Limited", "Morvath Limited")
    out = linked(tmp_path, *(appoints(issuer, name) for name in names for issuer in issuers))
    out.add(e=appoints("Zentary Limited", "Nerida Voskuyl"))
    read, compare, seen = company_names.read_company, people._links, []
    monkeypatch.setattr(company_names, "read_company", lambda n: seen.append(n) or read(n))
    monkeypatch.setattr(people, "_links", lambda own, n: seen.append(n) or compare(own, n))
    assert out.link().groups("voskuyl") == ["abe"]
    assert seen == ["Zentary Limited", "voskuyl"]
    out.link(afresh=True)
    assert {"Harl Limited", "brown"} < set(seen)


def test_damaged_ids_are_not_silently_replaced(tmp_path):
    out = linked(tmp_path, news("Harl Limited"))
    (tmp_path / "_ampersand/linked/ids.parquet").write_bytes(b"cut")
    with pytest.raises(files.StorageError, match=r"ids\.parquet is damaged"):
        out.add(b=news("Harl")).link()
