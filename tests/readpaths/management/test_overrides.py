import re

import pytest
from django.core.management import CommandError

from readpaths.management.overrides import check_templates
from tests.installation import free_port


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


@pytest.mark.any_database
@pytest.mark.prepared
def test_overrides_are_served_and_can_be_taken_back(installation):
    data = installation.folder / "data"
    block = "{% block extra_body %}Our imprint{% endblock %}"
    write(data / "templates/site/base.html", '{% extends "site/base.html" %}' + block)
    write(data / "static/custom.css", "body { background: url(missing.png) }")
    refusal = installation.run("serve", f"--bind=127.0.0.1:{free_port()}", check=False).stderr
    assert "missing.png" in refusal
    assert "Traceback" not in refusal

    def custom_css():
        with installation.serve() as server:
            page = server.get("/en/")
            assert "Our imprint" in page
            assert "site-header" in page
            return server.get(re.search(r"/static/custom\.\w{12}\.css", page)[0])

    write(data / "static/custom.css", "body { color: teal }")
    assert "teal" in custom_css()
    (data / "static/custom.css").unlink()
    assert "teal" not in custom_css()


@pytest.mark.parametrize(
    ("name", "static"),
    [
        ("site/mine.html", '{{ static("gone.css") }}'),
        ("admin/mine.html", '{% load static %}{% static "gone.css" %}'),
    ],
)
def test_a_broken_template_is_named(settings, tmp_path, name, static):
    settings.OWN_TEMPLATES_DIR = tmp_path
    for text, problem in {
        "\n{% oops %}": "line 2",
        f'{{% extends "{name}" %}}': f"template “.*{name}”",
        '{% include "gone.html" %}': "template “gone.html”",
        static: "static file “gone.css”",
    }.items():
        settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
        write(tmp_path / name, text)
        with pytest.raises(CommandError, match=rf"mine\.html .*{problem}"):
            check_templates()
