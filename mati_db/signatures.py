"""Lets a method borrow its parameters from the class that declares them, for help() and editors to show."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar, get_args, get_origin

Parameters = ParamSpec("Parameters")
Owner = TypeVar("Owner")
Declared = TypeVar("Declared")
Result = TypeVar("Result")


def taking(
    declaration: Callable[Parameters, Declared],
) -> Callable[[Callable[[Owner, Declared], Result]], Callable[Concatenate[Owner, Parameters], Result]]:
    """The method is called with the declaration's arguments, and receives the object that they make."""

    def decorate(method: Callable[[Owner, Declared], Result]) -> Callable[Concatenate[Owner, Parameters], Result]:
        @functools.wraps(method)
        def call(self: Owner, /, *arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
            try:
                declared = declaration(*arguments, **named)
            except TypeError as error:
                raise TypeError(f"{method.__name__}() {str(error).partition('() ')[2]}") from None
            return method(self, declared)

        return shown_as(declaration)(call)

    return decorate


def shown_as(
    declaration: Callable[Parameters, object],
) -> Callable[[Callable[..., Result]], Callable[Concatenate[Any, Parameters], Result]]:
    """For a method that takes the declaration's arguments as they come."""

    def decorate(method: Callable[..., Result]) -> Callable[Concatenate[Any, Parameters], Result]:
        own = inspect.signature(method)
        borrowed = map(_bare, inspect.signature(declaration).parameters.values())
        vars(method)["__signature__"] = own.replace(parameters=[own.parameters["self"], *borrowed])
        return method

    return decorate


def _bare(parameter: inspect.Parameter) -> inspect.Parameter:
    is_annotated = get_origin(parameter.annotation) is Annotated
    return parameter.replace(annotation=get_args(parameter.annotation)[0]) if is_annotated else parameter
