"""Things that draw themselves in a notebook."""

import abc


class Pictured(abc.ABC):
    @abc.abstractmethod
    def _repr_svg_(self) -> str: ...

    def _alt_text(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from nimbers.display import _canvas

        return _canvas.as_image(self._repr_svg_(), self._alt_text())
