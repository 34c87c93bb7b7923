"""The pictures of parts and of sums, and which moves the clicks on a picture mean."""

import abc
import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nimbers._base.text import counted, quote
from nimbers._model.blocks import Picture
from nimbers._model.cells import HasCells, cells_of
from nimbers._model.matcher import choice_picking
from nimbers._model.part import Choice, Part
from nimbers._model.sum import Sum
from nimbers._pictures import svg
from nimbers._pictures.shapes import Box, Scene, label_width

_MAX_PARTS = 8
# How many moves, and how many of their cells, are read to find those that fit a selection.
_MAX_CHOICES, _MAX_CELLS = 20_000, 400_000


class History(NamedTuple):
    """What a picture may know of the play so far, to keep its frame and to show the last move."""

    start: Part
    # The part before the last move, and that move, if it was made in this part.
    before: Part | None = None
    last: Choice = None


class SearchCutShort(ValueError):
    """No move was found to fit a selection, but there were too many to read them all."""


class HasPicture(Part):
    """A part with a picture of its own. With `HasCells`, only `scene` is needed."""

    @abc.abstractmethod
    def scene(self, history: History) -> Scene:
        """Its shapes. They must not give away who wins."""

    def picks(self, choice: Choice) -> tuple[Hashable, ...]:
        """The cells of the scene that one selects for this choice."""
        return cells_of(self, choice)

    def touched(self, choice: Choice) -> Iterable[Hashable]:
        """The cells that light up while this choice is shown."""
        return self.picks(choice)

    def choices_picking(self, cells: Sequence[Hashable]) -> Iterator[Choice]:
        """The choices that a selection may mean, the likeliest first. A `ValueError` if none."""
        if not isinstance(self, HasCells):
            return self.those_fitting(self.choices(), cells)
        try:
            return iter([choice_picking(self, cells)])
        except ValueError as refusal:
            return self.those_fitting(self.choices(), cells, str(refusal))

    def those_fitting(
        self, choices: Iterator[Choice], cells: Sequence[Hashable], refusal: str = ""
    ) -> Iterator[Choice]:
        """The choices that pick all these cells, those with the fewest cells first."""
        sizes, wanted, read = {}, set(cells), 0
        for choice in itertools.islice(choices, _MAX_CHOICES):
            picks = self.picks(choice)
            if wanted.issubset(picks):
                sizes[choice] = len(picks)
            if (read := read + len(picks)) > _MAX_CELLS:
                break
        if not sizes:
            error = ValueError if next(choices, None) is None else SearchCutShort
            raise error(refusal or "no move has all the selected cells")
        return iter(sorted(sizes, key=sizes.__getitem__))


def scene_of(part: Part, history: History | None = None) -> Scene:
    """A part with no picture shows its label."""
    if isinstance(part, HasPicture):
        return part.scene(history or History(part))
    text = part.label()
    box = Box(0j, label_width(text, 34), 34, text, role="place", cell=0, name=f"state {text}")
    return Scene(part.public_class.__name__, [box], most_picks=1)


def svg_of(game: Sum, captions: bool = True) -> str:
    """Even with no captions it says what it leaves out, or it would show another position."""
    scenes = list(map(scene_of, game.parts[:_MAX_PARTS]))
    titled = [
        scene._replace(title=game.caption(at, scene.title) if captions else "")
        for at, scene in enumerate(scenes)
    ]
    more = len(game.parts) - len(scenes)
    notes = [f"… and {counted(more, 'more part')}"] if more else []
    warning = "Misère: the last move loses" if captions and game.is_misere else ""
    return svg.of_sum(titled, notes, warning, quote(game))


def picture_of(part: Part, text: str | None = None) -> Picture:
    """A part as it draws itself. Plain text shows `text`, or else the part's repr."""
    return Picture(quote(part) if text is None else text, svg_of(Sum(((part,),))))
