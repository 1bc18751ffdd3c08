"""Walking a route at a steady speed."""

from wayfold import _native
from wayfold._record import Floats
from wayfold.answers import MotionEvent


class Follower:
    """Moves along a route, and knows nothing of the world. `Route.follow` makes one."""

    def __init__(self, native: _native.Follower) -> None:
        self._native = native

    def advance(self, seconds: float) -> list[MotionEvent]:
        """Moves on, and gives the stops and the ends of links that it has passed."""
        names = ("event", "stop", "link")
        return [
            MotionEvent({key: it for key, it in zip(names, event, strict=True) if it is not None})
            for event in self._native.advance(seconds)
        ]

    def set_pace(
        self,
        *,
        speed: float | None = None,
        turn_rate: float | None = None,
        look_ahead: float | None = None,
    ) -> None:
        """What is left out stays as it is: at first 1.5 m/s, a full turn a second, and 0.5 m."""
        self._native.set_pace(speed, turn_rate, look_ahead)

    @property
    def position(self) -> Floats:
        return self._native.pose()[0, :]

    @property
    def heading(self) -> Floats:
        """A level unit vector."""
        return self._native.pose()[1, :]

    @property
    def distance(self) -> float:
        """How far along the route it is."""
        return self._native.distance()

    @property
    def has_arrived(self) -> bool:
        return self._native.has_arrived()
