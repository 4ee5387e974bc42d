"""Texts in the dialect."""

TABS = """\
:::: tabs
::: tab Linux
```sh
apt install oven
```
:::
::: tab macOS
### Brewing

Run the installer.
:::
::: tab Windows
Not yet.
:::
::::
"""
DIAGRAM = "```mermaid\nflowchart LR\n  Flour --> Dough --> Loaf\n```\n"
FAULTY_DIAGRAM = "```mermaid\nflowchart LR\n  Flour --> [\n```\n"
LISTING = """\
```yaml title="oven.yaml" {2-3}
kind: Oven
heat: 230  # Celsius, and a comment that is long enough to make the whole block scroll sideways
steam: "on"
minutes: 40
```
"""
EVERYTHING = rf"""
> [!NOTE]
> Rye is sticky. Use a [scraper](/en/) and `wet` hands.

> [!TIP]- If the dough tears
> ### Resting
> Wait.

> [!IMPORTANT]
> Salt it.

> [!WARNING]
> The lid is hot.

> [!CAUTION] Steam burns
> Stand back.

## Water

Hydration is $h = w / f$, and $\nonsense$ is a fault.

$$
T = \frac{{\sum_i m_i t_i}}{{\sqrt{{m}}}} + \begin{{pmatrix}} a \\ b \end{{pmatrix}}
$$

{DIAGRAM}
{FAULTY_DIAGRAM}
{LISTING}
{TABS}
```python
print("baked")
```

- [x] Feed the starter
- [ ] Heat the oven

Crumb
: The inside of a loaf.

https://youtu.be/abcdefghijk?t=1m5s
"""
