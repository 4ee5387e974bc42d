import pytest
from django.utils import translation
from django.utils.safestring import SafeString

from articles.languages import Text
from readpaths.web.rendering import Environment

NASTY = "<b a='1' b=\"2\">&"


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        "{{ own }}",
        "{{ own|marked }}",
        "{{ other|marked }}",
        "{% macro show(it) %}{{ it }}{% endmacro %}{{ show(text) }}",
        "{{ _('About %(site)s', site=safe) and _('About %(site)s', site=text) }}",
        "{{ _('About %(site)s', site=own|marked) }}",
    ],
)
def test_text_is_escaped_once_however_it_reaches_the_page(source):
    values = {"own": Text(NASTY, "en"), "other": Text(NASTY, "id"), "safe": SafeString(NASTY)}
    page = Environment("en").from_string(source).render(text=NASTY, **values)
    for quote in ("&#x27;", "&#39;", "&quot;", "&#34;"):
        page = page.replace(quote, "Q")
    assert "&lt;b a=Q1Q b=Q2Q&gt;&amp;" in page


def test_a_constant_message_is_worded_in_the_templates_language():
    source = """{{ _("Search") }}{% if never %}{{ static("no/such.css") }}{% endif %}"""
    with translation.override("id"):
        assert Environment("id").from_string(source).render() == "Cari"
