"""An article with everything that the dialect has."""

EVERYTHING = r"""
> [!WARNING]
> Steam burns.

> [!TIP]- A *folded* hint
> Wet your hands.

## Hydration {#water}

It is $h = w / f$, or $\frac{w_1 + w_2}{f} \times 100\%$ with two liquids. It costs $5 and $10.

$$
\sum_{i=1}^{n} \sqrt[3]{x_i} \le \begin{pmatrix} a & b \\ c & d \end{pmatrix} \text{ if } a < b
$$

```math
\begin{aligned} h &= w / f \\ 100 h &= p \end{aligned}
```

```math
\int_0^\infty \mathbb{R}\,dx = \begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}
```

```mermaid
graph LR
  Mix --> Rest --> Bake
```

```yaml title="loaf.yaml" {2}
flour: 500
water: 350
```

:::: tabs
::: tab Oven
### Preheat
Hot.
:::
::: tab Pan
Covered.
:::
::::

- [x] Weigh
- [ ] Knead

Crumb
: The inside.

https://youtu.be/abcdefghijk

![Folding](/media/folding.mp4)

See https://example.org/more, [the water](#water) and <a name="end"></a>[the end](#end).
"""
