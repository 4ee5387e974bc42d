import pytest

from tests.readpaths.formats.sites import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{% hint style="warning" %}\nHot.\n{% endhint %}', "> [!WARNING]\n> Hot."),
        (
            '{% tabs %}\n{% tab title="A" %}\nOne\n{% endtab %}\n{% endtabs %}',
            ":::: tabs\n\n::: tab A\n\nOne\n\n:::\n\n::::",
        ),
        ('{% embed url="https://a.test/b" %}', "https://a.test/b"),
        ('{% embed url="https://a.test" %}\nBees\n{% endembed %}', "[Bees](https://a.test)"),
        ('{% code title="a.py" %}\n```py\nx\n```\n{% endcode %}', '```py title="a.py"\nx\n```'),
    ],
)
def test_its_blocks_become_our_dialect(text, expected):
    found = read({"a.md": text})
    assert (found.entries[0].body, found.warnings) == (expected, [])
