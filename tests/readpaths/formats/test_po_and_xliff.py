import random
import subprocess

import pytest

from readpaths.formats.catalogue import Catalogue, Entry, decode_declared
from readpaths.formats.files import Unreadable
from readpaths.formats.po import read_po, write_po
from readpaths.formats.xliff import read_xliff, write_xliff
from tests.needs import program, sample

BITS = [
    *"\\\"'<>&#\n\t \x01\x07\x0b\x0c\x1c\x85\xa0\u2028\uffffé日😀",
    "\\n",
    "\\101",
    "]]>",
    "a " * 50,
]


def random_entries():
    chance = random.Random(5)

    def text():
        return f"  x{''.join(chance.choices(BITS, k=chance.randrange(30)))}x"

    return [
        Entry(f"u{n}", text(), text(), n % 2 == 0, "0" * 16, text(), text(), "site", "en")
        for n in range(200)
    ]


def facts(entries):
    return [(e.id, e.source, e.target, e.is_fuzzy, e.stamp) for e in entries]


def po(entries):
    return write_po(Catalogue("pt-br", entries), project="Bread", date="2026-01-01 00:00+0000")


def read(body):
    return [
        (e.target, e.is_fuzzy) for e in read_xliff(f"<xliff><file>{body}</file></xliff>").entries
    ]


def unit(target, attributes=""):
    return f'<trans-unit id="a" {attributes}><source>s</source>{target}</trans-unit>'


def test_any_text_survives_both_formats():
    entries = random_entries()
    for found in (read_po(po(entries)), read_xliff(write_xliff(Catalogue("id", entries)))):
        assert facts(found.entries) == facts(entries)


def test_gettext_accepts_a_file_and_its_rewrapping_changes_nothing(tmp_path):
    entries, file = random_entries(), tmp_path / "a.po"
    file.write_text(po(entries))
    subprocess.run([program("msgfmt"), "-c", "-o", tmp_path / "a.mo", file], check=True)
    wrapped = subprocess.check_output([program("msgcat"), "--width=30", file])
    assert facts(read_po(decode_declared(wrapped)).entries) == facts(entries)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "ISO-8859-5", "Shift_JIS"])
def test_a_po_file_is_read_as_tools_save_it(encoding):
    text = (
        f'msgid ""\nmsgstr ""\n"language: ru\\n"\n'
        f'"Content-Type: text/plain; charset={encoding}\\n"\n'
        '\n#,fuzzy\nmsgctxt "a"\nmsgid "b"\nmsgid_plural "c"\nmsgstr[0] "хлеб"\nmsgstr[1] "d"\n'
        '\n#, fuzzy\n#~ msgid "old"\n#~ msgstr "x"\n\nmsgid "e"\nmsgstr "f"\n# The end\n'
    )
    found = read_po(decode_declared(text.replace("\n", "\r\n").encode(encoding)))
    assert found == Catalogue("ru", [Entry("a", "b", "хлеб", True), Entry("e", "e", "f")])


@pytest.mark.parametrize("end", ['msgstr "cut sho', "msgs", ""])
def test_a_po_file_that_is_cut_short_is_refused(end):
    with pytest.raises(Unreadable, match="Line 2"):
        read_po(f'msgid "a"\n{end}')


def test_xliff_states_say_what_is_fuzzy_and_what_is_no_translation():
    review = '<target state="needs-review-translation">t</target>'
    units = [
        unit(review),
        unit(review, 'approved="yes"'),
        unit("<target>t</target>", 'approved="no"'),
        unit('<target state="new">s</target>'),
        unit("<alt-trans><target>t</target></alt-trans>"),
        f'<group translate="no">{unit(review)}</group>',
    ]
    assert read("".join(units)) == [("t", True), ("t", False), ("t", True), *[("", False)] * 2]


@pytest.mark.parametrize(
    "target",
    [
        '<bpt>**</bpt><g>A</g><ept>**</ept><x equiv-text=" "/><mrk>b</mrk><ph>.</ph>',
        "\n      **A** b.\n    ",
        '\n    <mrk mtype="seg">**A**</mrk>\n    <mrk mtype="seg">b.</mrk>\n  ',
    ],
)
def test_inline_tags_and_indentation_leave_the_text(target):
    assert read(unit(f"<target>{target}</target>")) == [("**A** b.", False)]


def test_segments_are_joined_in_their_order_and_a_gap_makes_the_unit_fuzzy():
    body = """<unit id="a"><originalData><data id="d">*</data></originalData>
      <segment><source>1</source><target order="3">B<cp hex="000C"/></target></segment>
      <ignorable><source> </source></ignorable>
      <segment><source>2</source>
        <target order="1"><pc dataRefStart="d" dataRefEnd="d">A</pc></target></segment>%s</unit>"""
    assert read(body % "") == [("*A* B\x0c", False)]
    assert read(body % "<segment><source>3</source></segment>") == [("*A* B\x0c3", True)]


def test_other_projects_files_are_read():
    def targets(name):
        data = sample(f"xliff/symfony/{name}.xlf").read_bytes()
        return [entry.target for entry in read_xliff(decode_declared(data)).entries]

    assert targets("encoding") == ["bär", "föö"]
    assert targets("resources") == ["bar", "", "", "with", ""]
    assert len(targets("resources-2.0")) == 3
    assert targets("resources-2.0-multi-segment-unit") == ["foo (translated)bar (translated)"]
