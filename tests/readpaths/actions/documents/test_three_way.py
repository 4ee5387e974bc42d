"""Two people edit a random path at random, one in the file and one in the draft."""

import copy
import random

import pytest

from readpaths.actions.documents.three_way import HOME, ITEM, ORDER, differences, merged, parts_of


def text(rng):
    return {"note": {"en": rng.choice("abcdef")}}


def part(rng, **more):
    return {"id": f"{rng.getrandbits(40):x}", "text": text(rng), **more}


def random_path(rng):
    stages = [part(rng, steps=[part(rng) for _ in range(rng.randrange(5))]) for _ in range(3)]
    return {"source_language": "en", "text": text(rng), "stages": stages}


def edited(rng, path):
    path = copy.deepcopy(path)
    for _edit in range(rng.randrange(4)):
        stages = path["stages"]
        source, target = (rng.choice(stages)["steps"] for _ in range(2))
        match rng.choice(["write", "add", "remove", "move", "split", "drop", "shuffle"]):
            case "write":
                rng.choice([path, *stages, *source])["text"] = text(rng)
            case "add":
                target.insert(rng.randint(0, len(target)), part(rng))
            case "remove" if source:
                source.remove(rng.choice(source))
            case "move" if source:
                step = source.pop(rng.randrange(len(source)))
                target.insert(rng.randint(0, len(target)), step)
            case "split" if source:
                stages.insert(rng.randint(0, len(stages)), part(rng, steps=[source.pop()]))
            case "drop" if len(stages) > 1:
                stages.remove(rng.choice(stages))
            case "shuffle":
                rng.shuffle(stages)
    return path


@pytest.fixture(scope="module")
def cases():
    made = []
    for rng in map(random.Random, range(600)):
        base = random_path(rng)
        made.append([*map(parts_of, (base, edited(rng, base), edited(rng, base)))])
    return made


def test_where_only_one_side_changed_that_side_is_the_result(cases):
    for base, ours, theirs in cases:
        for own, new, expected in ((base, theirs, theirs), (ours, base, ours), (ours, ours, ours)):
            merge = merged(base, own, new)
            assert (merge.draft, merge.conflicts) == (expected, [])


@pytest.mark.parametrize("overwrite", [False, True])
def test_the_result_is_a_path_and_merging_again_changes_nothing(cases, overwrite):
    for base, ours, theirs in cases:
        first = merged(base, ours, theirs, overwrite=overwrite)
        placed = [
            (key, home) for home, facts in first.draft.items() for key in facts.get(ORDER, ())
        ]
        assert sorted(placed) == sorted((k, f[HOME]) for k, f in first.draft.items() if k != ITEM)
        again = merged(first.base, first.draft, theirs, overwrite=overwrite)
        assert (again.draft, again.conflicts) == (first.draft, first.conflicts)
        assert not (overwrite and first.conflicts)


def test_no_text_of_an_editors_is_lost_and_the_files_is_taken_or_reported(cases):
    disputed = 0
    for base, ours, theirs in cases:
        merge = merged(base, ours, theirs)
        reported = {key for key, _name in merge.conflicts}
        disputed += bool(reported)
        for side, may_lose in ((ours, set()), (theirs, reported)):
            for key, name in differences(base, side):
                if name == "note/en" and key in side and key not in may_lose:
                    assert merge.draft[key][name] == side[key][name]
    assert disputed > 20


def test_overwriting_after_a_conflict_gives_the_text_that_overwriting_at_once_does(cases):
    for base, ours, theirs in cases:
        first = merged(base, ours, theirs)
        later = merged(first.base, first.draft, theirs, overwrite=True).draft
        at_once = merged(base, ours, theirs, overwrite=True).draft
        assert not [
            each
            for each in differences(later, at_once)
            if each[1] == "note/en" and each[0] in later and each[0] in at_once
        ]
