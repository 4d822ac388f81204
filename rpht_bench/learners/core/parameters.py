"""Declare a learner's parameter once, to get its keyword, its range check and its documentation."""

import inspect
import re
import textwrap
from collections.abc import Sequence
from dataclasses import Field, dataclass, field, fields
from numbers import Integral, Real
from types import UnionType
from typing import Any, ClassVar, Literal, TypeVar, Union, dataclass_transform, get_args, get_origin

import numpy as np

from rpht_bench.errors import ParameterError

T = TypeVar("T")

_SECTION_HEADING = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)


def param(default: T, doc: str, *, low: float = -np.inf, high: float = np.inf) -> T:
    """Declare a parameter in the body of a learner's class.

    The parameter becomes a keyword of the constructor, appears in `help()`, and is checked against
    its type annotation and its bounds when `fit` is called. To change only the default of an
    inherited parameter, assign the new value in the class's body.

    Parameters
    ----------
    default : object
        The default value. It must be immutable, so use a tuple in place of a list.
    doc : str
        What the parameter means, in one line.
    low, high : float, default=-inf, inf
        The inclusive bounds of a number, or of each number in a list.

    Returns
    -------
    dataclasses.Field
        The declaration, to be assigned to a class attribute.

    Examples
    --------
    >>> from rpht_bench import KMeansClusterer
    >>> class MyKMeans(KMeansClusterer):
    ...     trim: float = param(0.05, "share of rows to ignore", low=0, high=0.5)
    ...     restarts = 3
    >>> model = MyKMeans(n_clusters=3, trim=0.1)
    >>> model.trim, model.restarts
    (0.1, 3)
    """
    return field(default=default, metadata={"doc": doc, "low": low, "high": high})


@dataclass_transform(kw_only_default=True, eq_default=False)
class Parameters:
    """Base class of a learner, or of a group of parameters that several learners share.

    Each subclass becomes a keyword-only dataclass. Its docstring gains a numpydoc `Parameters`
    section, and the `Attributes` that its base classes list.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _documented_attributes: ClassVar[str]
    _written_arguments: ClassVar[tuple[str, ...]]  # of a constructor that a user wrote

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "__init__" in vars(cls):
            cls._written_arguments = tuple(inspect.signature(cls.__init__).parameters)
            _spell_out_keywords(cls)
        # A user's subclass that declares nothing keeps its constructor.
        if _is_built_in(cls) or _declare_users_parameters(cls):
            sections = docstring_sections(cls.__doc__ or "")
            cls._documented_attributes = sections.pop("Attributes", "")
            # Without any docstring, `dataclass` would spend time on making one up.
            cls.__doc__ = cls.__doc__ or cls.__name__
            dataclass(cls, kw_only=True, eq=False, repr=False)
            cls.__doc__ = _full_docstring(cls, sections)

    def check_params(self) -> None:
        """Raise `ParameterError` for a value of the wrong type or out of range.

        Extend this method for rules that involve several parameters.
        """
        for parameter in _declared(self):
            name, value = parameter.name, getattr(self, parameter.name)
            if not _has_type(value, parameter.type):
                problem = f"{name} must be {_type_in_words(parameter.type)}, not {value!r}"
                raise ParameterError(name, problem)
            low, high = parameter.metadata["low"], parameter.metadata["high"]
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, Real) and not low <= float(item) <= high:
                    raise ParameterError(name, f"{name} must be {_bounds(low, high)}, not {item}")

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        """Raise `ParameterError` if the parameters cannot suit data of this shape."""

    def _params_of(self, other: type["Parameters"]) -> dict[str, Any]:
        """Return this object's values of the parameters that `other` declares."""
        return {parameter.name: getattr(self, parameter.name) for parameter in fields(other)}


def users_defaults(cls: type[Parameters]) -> set[str]:
    """List the parameters to which a user's class gives a default, in its body or constructor."""
    names: set[str] = set()
    for base in cls.__mro__:
        if not _is_built_in(base):
            names.update(vars(base), vars(base).get("_written_arguments", ()))
    return names & {parameter.name for parameter in fields(cls)}


def _is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("rpht_bench.")


def _inherited(cls: type) -> dict[str, Field[Any]]:
    """Return the fields of all the base classes, as `dataclass` would merge them."""
    merged: dict[str, Field[Any]] = {}
    for base in reversed(cls.__mro__[1:]):
        merged |= getattr(base, "__dataclass_fields__", {})
    return {name: parameter for name, parameter in merged.items() if "doc" in parameter.metadata}


def _declare_users_parameters(cls: type[Parameters]) -> bool:
    """Prepare a user's class for `dataclass`, and return whether it changes any parameter.

    On its own, `dataclass` would ignore `population = 50`, and refuse a `param` with no annotation.
    """
    inherited, annotations = _inherited(cls), inspect.get_annotations(cls)
    for name, parameter in inherited.items():
        owner = next(base for base in cls.__mro__ if name in vars(base))
        value = vars(owner)[name]
        is_inherited = owner is not cls and value is parameter.default
        if _is_built_in(owner) or is_inherited or isinstance(value, Field):
            continue
        if "__init__" in vars(cls):
            raise TypeError(
                f"{cls.__name__} has its own __init__, which would ignore {name} = {value!r}; "
                "remove __init__, and declare any new parameter with rpht_bench.param"
            )
        setattr(cls, name, field(default=value, metadata=parameter.metadata))

    declared = [name for name, value in vars(cls).items() if isinstance(value, Field)]
    joins_learners = not inherited.keys() <= getattr(cls, "__dataclass_fields__", {}).keys()
    if not (declared or joins_learners):
        return False
    types = {name: inherited[name].type if name in inherited else Any for name in declared}
    # An annotation with no value, such as that of a fitted attribute, is not a parameter.
    cls.__annotations__ = types | {n: annotations[n] for n in annotations if n in vars(cls)}
    return True


def _spell_out_keywords(cls: type[Parameters]) -> None:
    """Put the inherited parameters in place of `**keywords` in a constructor's signature.

    `clone`, `get_params` and specs all read the signature, and would miss those parameters.
    """
    signature = inspect.signature(cls.__init__)
    *named, last = signature.parameters.values()
    if last.kind is not last.VAR_KEYWORD:
        return
    named = [parameter for parameter in named if parameter.kind is not parameter.VAR_POSITIONAL]
    parents = inspect.signature(super(cls, cls).__init__).parameters.values()
    passed_on = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for parameter in parents
        if parameter.default is not parameter.empty and parameter.name not in signature.parameters
    ]
    vars(cls)["__init__"].__signature__ = signature.replace(parameters=[*named, *passed_on])


def docstring_sections(docstring: str) -> dict[str, str]:
    """Split a numpydoc docstring by its headings. The text before the first has the key ''."""
    introduction, *pieces = _SECTION_HEADING.split(inspect.cleandoc(docstring))
    sections = {"": introduction, **dict(zip(pieces[::2], pieces[1::2], strict=True))}
    return {heading: text.strip("\n") for heading, text in sections.items()}


def _declared(owner: Parameters | type[Parameters]) -> list[Field[Any]]:
    return [parameter for parameter in fields(owner) if "doc" in parameter.metadata]


def _full_docstring(cls: type[Parameters], written: dict[str, str]) -> str:
    """Add the generated sections to those that are written in the class."""
    # List the parameters that the class itself declares first, and the inherited ones after.
    names = [name for base in cls.__mro__ for name in vars(base).get("__annotations__", {})]
    parameters = sorted(_declared(cls), key=lambda parameter: names.index(parameter.name))
    attributes = [vars(base).get("_documented_attributes") for base in cls.__mro__]
    sections = {
        "Parameters": "\n".join(map(_parameter_entry, parameters)),
        "Attributes": "\n".join(filter(None, attributes)),
    }
    sections |= {heading: text for heading, text in written.items() if heading}
    blocks = [f"{name}\n{'-' * len(name)}\n{text}" for name, text in sections.items() if text]
    return "\n\n".join([written[""], *blocks]).strip() + "\n"


def _parameter_entry(parameter: Field[Any]) -> str:
    doc, low, high = (parameter.metadata[key] for key in ("doc", "low", "high"))
    # Capitalise a plain word, but not a symbol or a name such as k-means.
    meaning = re.sub(r"^[a-z]+(?=[ ,;:']|$)", lambda word: word[0].capitalize(), doc).rstrip(".")
    bounds = f" Must be {_bounds(low, high)}." if (low, high) != (-np.inf, np.inf) else ""
    heading = f"{parameter.name} : {_type_name(parameter.type)}, default={parameter.default!r}"
    return heading + "\n" + textwrap.indent(textwrap.fill(f"{meaning}.{bounds}", 88), "    ")


def _bounds(low: float, high: float) -> str:
    if high == np.inf:
        return f"at least {low:g}"
    return f"at most {high:g}" if low == -np.inf else f"from {low:g} to {high:g}"


def _has_type(value: Any, annotation: Any) -> bool:
    origin, options = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_has_type(value, option) for option in options)
    if origin is Literal:
        return value in options
    if origin is Sequence:
        is_list = isinstance(value, list | tuple)
        return is_list and all(_has_type(item, options[0]) for item in value)
    if annotation in (int, float):
        number = Integral if annotation is int else Real
        is_number = isinstance(value, number) and not isinstance(value, bool)
        return is_number and -np.inf < value < np.inf
    if annotation is bool:
        return isinstance(value, bool | np.bool_)
    if annotation is Any or isinstance(annotation, str):  # text is a postponed annotation
        return True
    return isinstance(value, origin or annotation)


def _type_name(annotation: Any) -> str:
    """Write a type as numpydoc does, for Python users."""
    origin, options = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return " or ".join(map(_type_name, options))
    if origin is Literal:
        return "{" + ", ".join(map(repr, options)) + "}"
    if origin is Sequence:
        return f"list of {_type_name(options[0])}"
    names = {Any: "object", type(None): "None"}
    return names.get(annotation) or str(getattr(annotation, "__name__", annotation))


def _type_in_words(annotation: Any) -> str:
    """Describe a type for an error message, which the author of a YAML spec may read."""
    origin, options = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return " or ".join(map(_type_in_words, options))
    if origin is Literal:
        return " or ".join(map(repr, options))
    if origin is Sequence:
        return f"a list, each item {_type_in_words(options[0])}"
    words = {int: "a whole number", float: "a number", bool: "true or false", type(None): "null"}
    return words.get(annotation, f"a {annotation.__name__}")
