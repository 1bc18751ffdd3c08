"""The agents of a world."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from wayfold import _native
from wayfold._arrays import with_ids
from wayfold._picture import Picture, PictureKeys, Shown
from wayfold._record import Floats, Json
from wayfold.answers import CrowdAnswer, FleetAnswer, FleetReport, SettingsAnswer
from wayfold.keys import AgentKeys, CrowdOptions, DirectKeys, OrderKeys, Place, WhereaboutsKeys


class Step(CrowdAnswer):
    """The crowd after a step. Each array has a row for each of `agents`.

    The arrays are far quicker to read than `agents`.
    """

    def __init__(self, reply: _native.Reply, motion: Floats) -> None:
        self._reply = reply
        self.positions: Floats = motion[0::3]
        self.headings: Floats = motion[1::3]
        self.velocities: Floats = motion[2::3]

    def _json(self) -> Json:
        if "_given" not in self.__dict__:
            self._given = self._reply.json()
        return self._given

    def __getstate__(self) -> Json:
        self._json()
        return {**self.__dict__, "_reply": None}


class Crowd(Shown):
    """Agents that find their own routes and avoid each other. On a graph they are a fleet."""

    def __init__(self, world: _native.World) -> None:
        self._world = world

    def reset(self, **keys: Unpack[CrowdOptions]) -> None:
        """Starts again at time 0, with no agents and these settings."""
        self._perform(new_crowd=keys)

    def put_agent(self, id: str, position: Place, **keys: Unpack[AgentKeys]) -> None:
        """Adds an agent, or moves the one with this id, which keeps its task."""
        self._perform(put_agent=with_ids(keys, id=id, position=position))

    def direct_agent(self, id: str, **keys: Unpack[DirectKeys]) -> None:
        """Changes only what is given. Repeating a task changes nothing."""
        self._perform(direct_agent=with_ids(keys, id=id))

    def remove_agent(self, id: str) -> None:
        self._perform(remove_agent=id)

    def move_agent(self, id: str, position: ArrayLike) -> None:
        """Puts a player, or an agent on a manual link, where the game has it."""
        self._perform(move_agent={"id": id, "position": position})

    def finish_link(self, id: str) -> None:
        """Lets an agent come off the manual link that the game has played."""
        self._perform(finish_link=id)

    def list_agents(self, agents: Sequence[str] | None = None) -> SettingsAnswer:
        """The `crowd`'s settings, and the agents' `settings` as `put_agent` takes them."""
        return SettingsAnswer(self._perform(list_agents=True, agents=agents).json())

    def step(
        self,
        seconds: float,
        *,
        routes: bool = False,
        changed: bool = False,
        agents: Sequence[str] | None = None,
    ) -> Step:
        """Moves everyone on, and gives them all, or only those `changed` or named in `agents`.

        With `routes`, each also has what is left of its `route`.
        """
        request = {"step": seconds, "routes": routes, "changed": changed, "agents": agents}
        if not changed and agents is None:
            return Step(*self._world.step(request))
        reply = self._world.perform(request)
        motion = [[it["position"], it["heading"], it["velocity"]] for it in reply.json()["agents"]]
        return Step(reply, np.array(motion).reshape(-1, 3))

    def put_order(self, id: str, pickup: Place, dropoff: Place, **keys: Unpack[OrderKeys]) -> None:
        """Fleets: adds a load to carry."""
        self._perform(put_order=with_ids(keys, id=id, pickup=pickup, dropoff=dropoff))

    def remove_order(self, id: str) -> None:
        """Fleets: cancels an order, or forgets one that is done."""
        self._perform(remove_order=id)

    def hold_agent(self, id: str, seconds: float | None = None) -> None:
        """Fleets: stops a vehicle. With no `seconds` it has broken down, and 0 lets it go on."""
        self._perform(hold_agent={"id": id, "seconds": seconds})

    def report_agent(self, id: str, **keys: Unpack[WhereaboutsKeys]) -> None:
        """Fleets: says how far a real vehicle has got."""
        self._perform(report_agent=with_ids(keys, id=id))

    def fleet_report(self) -> FleetReport:
        """Fleets: how the orders, the vehicles and the lanes have fared."""
        return FleetAnswer(self._perform(fleet_report=True).json()).fleet

    def record(self) -> None:
        """Notes where each agent goes from now on, for `picture` and `timeline`."""
        self._world.record()

    def picture(self, **keys: Unpack[PictureKeys]) -> Picture:
        """The agents, with their trails since `record`."""
        return Picture(lambda canvas: canvas.trails(self._world), keys)

    def traffic(self, **keys: Unpack[PictureKeys]) -> Picture:
        """Fleets: each lane as wide as it was used, and as red as it was waited on."""
        return Picture(lambda canvas: canvas.traffic(self._world), keys)

    def timeline(self, **keys: Unpack[PictureKeys]) -> Picture:
        """Fleets: what each vehicle did when, since `record`."""
        return Picture(lambda canvas: canvas.timelines(self._world), keys)

    def _perform(self, **request: Any) -> _native.Reply:
        return self._world.perform(request)
