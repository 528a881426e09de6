"""What a rule can stop to ask."""

from typing import NamedTuple

from fracas.dice import Dice

NO = "no"


class Option(NamedTuple):
    id: str
    label: str
    detail: str = ""


class Question(NamedTuple):
    key: str
    """Names the kind of question, such as `parry`."""
    title: str
    text: str
    """What is at stake."""
    options: tuple[Option, ...]
    """Anything optional ends with the option `no`."""
    advice: str
    """The option that the app takes when it plays this creature."""
    dice: Dice | None = None
    """Set when the question is for the faces of real dice."""

    @property
    def optional(self) -> bool:
        return any(option.id == NO for option in self.options)

    @property
    def is_reaction(self) -> bool:
        """A yes or no, which can be given a standing answer.

        Several ways to say yes all begin with its key, or are all amounts to spend.
        """
        ways = [option.id for option in self.options if option.id != NO]
        alike = self.key in ways and all(each.startswith(self.key) for each in ways)
        return self.optional and (len(ways) == 1 or alike or "".join(ways).isdigit())

    @property
    def yes(self) -> str:
        """The option that takes a reaction, in its usual way."""
        return next(option.id for option in self.options if option.id != NO)


class Pause(BaseException):
    """Unwinds a step that needs a person. The step is run again once they have answered."""

    def __init__(self, who: str | None, question: Question) -> None:
        self.who = who
        self.question = question
