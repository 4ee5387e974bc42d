from readpaths.admin.outline.languages import _listed


def test_a_mark_names_two_languages_and_counts_more():
    assert _listed({"JA", "AR"}) == "AR, JA"
    assert _listed({"JA", "AR", "DE", "PT-BR"}) == "AR +3"
