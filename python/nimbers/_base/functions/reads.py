"""One walk over all that a user's function can read, which gives a flat list of places.

It follows the user's own functions, classes and modules, and stops at installed packages.
docs/methods/own-rules.md says what it sees.
"""

import collections
import contextlib
import functools
import gc
import hashlib
import operator
import pickle
import re
import sys
import types
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from nimbers._base.functions import packages
from nimbers._base.functions.bytecode import mentions

MISSING = object()
ATOMS = frozenset[Any]({int, bool, float, complex, str, bytes, range, type(None), type(...)})
# A container with more items than this is compared as a whole, and not item by item.
_FEW = 64
# With one of these, the code may read any attribute.
_ANY_ATTRIBUTE = {"__dict__", "asdict", "astuple", "attrgetter", "getattr", "getmembers", "vars"}
# A constructor names every attribute, so it counts only if the code may make an object.
_CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}
_MAKES_OBJECTS = {"__class__", "_replace", "replace", "type"}
# Python writes these into a class by itself, and no rule depends on them.
_BOOKKEEPING = re.compile(
    "__(annotat.*|dataclass_.*|dict|doc|firstlineno|orig_bases|slotnames|weakref)__|_abc_impl"
)
# The attributes that say what each kind of callable does.
_WORKINGS: dict[type, tuple[str, ...]] = {
    types.MethodType: ("__func__", "__self__"),
    functools.partial: ("func", "args", "keywords"),
    functools.cached_property: ("func",),
    property: ("fget",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}
_CONTAINERS = (list, dict, set, collections.deque)


class Place(NamedTuple):
    """Something that can change: `read(*arguments)` gave `held`. The core reads the first three."""

    read: Callable[..., Any]
    arguments: tuple[Any, ...]
    held: Any
    owner: Any
    # In brackets, it is a way to compare the owner's contents.
    name: str
    # About how many nanoseconds a comparison takes.
    cost: int = 30

    @property
    def key(self) -> Hashable:
        """What can change. It stays the same when a container grows and is compared another way."""
        return id(self.owner), "[]" if self.name.startswith("[") else self.name


class Reads:
    """The places that some functions can read, the nearest first."""

    def __init__(self, functions: Iterable[Any]) -> None:
        self.places: list[Place] = []
        # What was walked, by its id, in an order that is the same in every process.
        self.things: dict[int, Any] = {}
        # Whether the functions reach something that the walk cannot see into, such as a file.
        self.is_partial = False
        self.yields_and_returns = False
        self.own_functions: list[types.FunctionType] = []
        self._names: set[str] = set()
        # Each object of which only the attributes that the code names matter, and those not named.
        self._holders: list[tuple[Any, Mapping[str, Any], set[str]]] = []
        self._waiting = collections.deque(functions)
        # A game may itself be part of an installed package.
        modules = (getattr(function, "__module__", "builtins") for function in self._waiting)
        self._homes = {packages.package_of(m) for m in modules if not packages.is_self_contained(m)}
        while self._waiting:
            while self._waiting:
                self._visit(self._waiting.popleft())
            self._add_named_attributes()
        # An attribute that appears later may hide that of a class, or replace a default.
        for owner, attributes, _ in self._holders:
            if self._is_own_holder(owner) and not isinstance(owner, types.FunctionType):
                self._add(owner, "named", _how_many_exist, attributes, self._names, cost=200)

    def _visit(self, thing: Any) -> None:
        kind = type(thing)
        if isinstance(thing, type):
            self._names |= _CONSTRUCTORS if self._is_own_class(thing) else set()
            self._visit_class(thing)
        if kind in ATOMS or thing is MISSING or id(thing) in self.things:
            return
        self.things[id(thing)] = thing
        if kind in (tuple, frozenset):
            self._waiting.extend(() if _holds_only_atoms(thing) else thing)
        elif kind in _CONTAINERS:
            self._add_contents(thing, kind)
        elif kind in _WORKINGS:
            self._waiting.extend(workings(thing))
        elif kind is types.FunctionType and self._is_own(thing.__globals__):
            self._visit_function(thing)
        elif isinstance(thing, types.ModuleType):
            self._holders.append((thing, vars(thing), set()))
            if not self._is_own(vars(thing)):
                self._trust(thing.__name__, thing.__name__.rpartition(".")[2])
        elif self._is_own_class(kind) or kind is types.SimpleNamespace:
            self._visit_object(thing)
        else:
            self._visit_installed(thing)

    def _visit_function(self, function: types.FunctionType) -> None:
        self.own_functions.append(function)
        found = mentions(function.__code__)
        self._names |= found.names | (_CONSTRUCTORS if found.names & _MAKES_OBJECTS else set())
        self.yields_and_returns |= found.yields_and_returns
        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            self._add(function, name, getattr, function, name)
        self._add_cells(function)
        namespace = function.__globals__
        for name in found.globals:
            self._add(function, f"global {name}", namespace.get, name, MISSING)
            if name not in namespace:
                self._trust("builtins", name)
        for name in found.imports:
            self.is_partial |= name not in sys.modules
            for module in dict.fromkeys([name.partition(".")[0], name]):
                self._add(function, f"import {module}", sys.modules.get, module, MISSING)
        self._holders.append((function, vars(function), set()))

    def _add_cells(self, function: types.FunctionType) -> None:
        for number, cell in enumerate(function.__closure__ or ()):
            self._add(function, f"cell {number}", getattr, cell, "cell_contents")

    def _visit_class(self, kind: type) -> None:
        if id(kind) in self.things:
            return
        self.things[id(kind)] = kind
        if not self._is_own_class(kind):
            self._trust(kind.__module__)
            return
        self._add_class(kind)
        self.places.append(Place(getattr, (kind, "__bases__"), kind.__bases__, kind, "bases"))
        for base in kind.__bases__:
            self._visit_class(base)
        # Python calls the special methods unnamed, and an installed base class may call any.
        is_plain = all(map(self._is_plain_class, kind.__mro__))
        special = {name for name in vars(kind) if name.startswith("__")} - _CONSTRUCTORS
        used = special if is_plain else set(vars(kind))
        ignored = set(filter(_BOOKKEEPING.fullmatch, vars(kind)))
        self._add_attributes(kind, vars(kind), sorted(used - ignored))
        self._holders.append((kind, vars(kind), {*used, *ignored}))

    def _add_class(self, thing: Any) -> None:
        self.places.append(Place(type, (thing,), type(thing), thing, "class"))
        self._visit_class(type(thing))

    def _visit_object(self, thing: Any) -> None:
        kind = type(thing)
        self._add_class(thing)
        for base in kind.__mro__:
            if base in _CONTAINERS:
                self._add_contents(thing, base)
            elif base in (tuple, frozenset):
                self._waiting.extend(thing)
            elif not self._is_own_class(base) and base.__basicsize__ > object.__basicsize__ + 16:
                # A base class in C, such as NumPy's array, keeps data that only it can read.
                self.is_partial |= base not in ATOMS and base is not types.SimpleNamespace
            for name, slot in vars(base).items():
                if type(slot) is types.MemberDescriptorType and self._is_own_class(base):
                    self._add(thing, name, slot.__get__, thing)
        if kind.__dictoffset__:
            attributes = object.__getattribute__(thing, "__dict__")
            if all(map(self._is_plain_class, kind.__mro__)):
                self._holders.append((thing, attributes, set()))
            else:
                self._add(thing, "attributes", vars, thing)

    def _visit_installed(self, thing: Any) -> None:
        if inner := _wrapped(thing):
            self._waiting.extend(inner)
        elif hasattr(thing, "__globals__") and not isinstance(thing, types.FunctionType):
            self._trust(thing.__module__, thing.__name__)  # A function that Cython compiled.
        elif isinstance(thing, types.FunctionType):
            self._trust(thing.__module__, thing.__name__)
            self._add_cells(thing)
        elif isinstance(thing, types.BuiltinFunctionType | types.MethodWrapperType):
            owner = thing.__self__
            if owner is None or isinstance(owner, types.ModuleType):
                self._trust(thing.__module__ or "builtins", thing.__name__)
            else:
                self._waiting.append(owner)
        elif not isinstance(thing, types.CodeType) and not _is_descriptor(thing):
            self._trust(type(thing).__module__)
            self._add_digest(thing)

    def _add_contents(self, container: Any, kind: Any) -> None:
        self._add(container, "length", kind.__len__, container)
        views: list[Any] = (
            [dict.keys(container), dict.values(container)] if kind is dict else [container]
        )
        size = kind.__len__(container)
        if size <= _FEW or type(container) is not kind:
            for name, view in zip(("[items]", "[values]"), views, strict=False):
                self._add(container, name, tuple, view, cost=50 + 8 * size)
        elif all(map(_holds_only_atoms, views)):
            self._add(container, "[copy]", operator.eq, container, kind(container), cost=20 * size)
        else:
            self._add_digest(container)

    def _add_digest(self, thing: Any) -> None:
        place = self._add(thing, "[digest]", self._digest, thing, cost=10**4)
        if place.held is MISSING:
            self.is_partial = True
            self.places.pop()

    def _digest(self, thing: Any) -> tuple[Any, ...]:
        """A hash of the thing's pickle, and then what it holds that must be walked by itself."""
        found: list[Any] = []

        def leave_out(inner: Any) -> Any:
            is_followed = (
                isinstance(inner, types.FunctionType | types.ModuleType)
                or _wrapped(inner)
                or self._is_own_class(inner if isinstance(inner, type) else type(inner))
            )
            if not is_followed:
                return NotImplemented
            found.append(inner)
            return int, (len(found),)

        digest = hashlib.sha256()
        pickler = type("Digest", (pickle.Pickler,), {"reducer_override": staticmethod(leave_out)})
        pickler(types.SimpleNamespace(write=digest.update), 5).dump(thing)
        return digest.digest(), *found

    def _add_named_attributes(self) -> None:
        for owner, attributes, done in self._holders:
            names = self._names.intersection(attributes)
            if self._names & _ANY_ATTRIBUTE and self._is_own_holder(owner):
                names |= {name for name in attributes if not name.startswith("__")}
            self._add_attributes(owner, attributes, sorted(names - done))
            done |= names

    def _add_attributes(self, owner: Any, attributes: Mapping[str, Any], names: list[str]) -> None:
        for name in names:
            self._add(owner, name, attributes.get, name, MISSING)

    def _add(
        self, owner: Any, name: str, read: Callable[..., Any], *arguments: Any, cost: int = 30
    ) -> Place:
        held = MISSING
        # An empty cell or slot raises an error, and so does a thing that has no pickle.
        with contextlib.suppress(Exception):
            held = read(*arguments)
        self.places.append(Place(read, arguments, held, owner, name, cost))
        self._waiting.append(held)
        return self.places[-1]

    def _trust(self, module_name: object, name: object = "") -> None:
        self.is_partial |= not packages.is_self_contained(module_name, name)

    def _is_own(self, namespace: Mapping[str, Any]) -> bool:
        is_home = packages.package_of(namespace.get("__name__")) in self._homes
        return is_home or not packages.is_installed(namespace)

    def _is_own_holder(self, owner: Any) -> bool:
        return not isinstance(owner, types.ModuleType) or self._is_own(vars(owner))

    def _is_own_class(self, kind: type) -> bool:
        module = sys.modules.get(kind.__module__)
        return self._is_own(vars(module) if module else {"__name__": kind.__module__})

    def _is_plain_class(self, kind: type) -> bool:
        """Whether all its methods are seen, so that only the attributes which they name matter."""
        return self._is_own_class(kind) or kind.__module__ in ("builtins", "abc", "typing", "types")


def workings(thing: Any) -> list[Any]:
    """What a thing that cannot change consists of."""
    if isinstance(thing, tuple | frozenset):
        return list(thing)
    if isinstance(thing, types.BuiltinFunctionType | types.MethodWrapperType):
        return [] if isinstance(thing.__self__, types.ModuleType) else [thing.__self__]
    return _wrapped(thing) or [getattr(thing, name) for name in _WORKINGS.get(type(thing), ())]


def _wrapped(thing: Any) -> list[Any]:
    """The functions inside a decorator's result, such as a cache or a ruleset."""
    attributes = getattr(thing, "__dict__", {}) if callable(thing) else {}
    return [attributes[name] for name in ("__wrapped__", "__also_wrapped__") if name in attributes]


def _is_descriptor(thing: Any) -> bool:
    """Whether it only leads to an object's data, as a slot or the field of a named tuple does."""
    return hasattr(type(thing), "__get__") and not hasattr(thing, "__dict__")


def _how_many_exist(attributes: Mapping[str, Any], names: set[str]) -> int:
    return len(attributes.keys() & names)


def _holds_only_atoms(items: Iterable[Any]) -> bool:
    """Whether nothing in these can change. It goes a level at a time, in loops that run in C."""
    for _ in range(8):
        kinds = set(map(type, items))
        if not kinds <= ATOMS | {tuple, frozenset}:
            return False
        if kinds <= ATOMS:
            return True
        items = gc.get_referents(*items)
    return False
