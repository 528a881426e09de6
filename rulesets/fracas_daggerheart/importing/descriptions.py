"""Words that only describe. They are tried last, and never hold a word that the rules use."""

from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear

DESCRIPTIONS = Patterns()
_END = r"(?=[.,]|$| and | until )"


@DESCRIPTIONS(rf"(?:as|from|in|by|using|enforce|[a-z]{{3,20}}ing them with) COLOR{_END}")
def _afterthought(d: Draft) -> None:
    if d.opening or not d.steps:
        raise Unclear


@DESCRIPTIONS(r"describe (?:how |what )?COLOR(?=[.,])")
def _describe(d: Draft) -> None:
    if d.steps or d.bonuses:
        raise Unclear


@DESCRIPTIONS(r"within RANGE(?: of @)?(?: with COLOR)?(?=\.|$)")
def _reaching(d: Draft, band: str) -> None:
    if d.steps:
        raise Unclear
    d.aim("all", band)


@DESCRIPTIONS(
    r"(?:(?-i:[A-Z][a-z]+) (?=the ))?COLOR(?=[.,]|$| and make| within| in front| at a point"
    r"| (?:at|on|toward|of) all| at any| around a| and force)"
)
def _description(d: Draft) -> None:
    begun = d.feature.get("trigger") == "defeated" or {"cost", "countdown"} & set(d.feature)
    paid = bool(d.steps) and d.steps[-1]["do"] == "pay"
    if not (d.opening and (paid or (begun and not d.steps and not d.hero))):
        raise Unclear


@DESCRIPTIONS(r"(?-i:[A-Z][a-z]+) the [a-z]{1,20}(?=, knocking)|explode(?=\.)")
def _gesture(d: Draft) -> None:
    if d.steps:
        raise Unclear
