"""The brackets and quotation marks that come in pairs."""

BRACKETS = dict(zip("「『（(〔［[【〈《“｢", "」』）)〕］]】〉》”｣", strict=True))
