"""Everything that a program may rely on, as one line for each thing."""

import inspect
from argparse import _SubParsersAction
from importlib import import_module

from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from django.urls import URLResolver, get_resolver

from tournaments.api.root import api
from tournaments.event_options import EVENT_OPTIONS
from tournaments.formats import FORMATS

APPS = ("brawlboard", "fighters", "games", "tournaments")
LIBRARIES = ("fighters.recipes", "games.engine", "games.engine.wargame", "games.scorecheck")


def public_surface():
    return sorted({*_commands(), *_settings(), *_routes(get_resolver()), *_json_keys(), *_python()})


def _commands():
    inherited = set(_arguments("", BaseCommand().create_parser("", "")))
    for name, app in get_commands().items():
        if app in APPS:
            lines = _arguments("", load_command_class(app, name).create_parser("", name))
            yield f"command {name}"
            yield from (f"command {name}{line}" for line in lines if line not in inherited)


def _arguments(prefix, parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for name, subparser in action.choices.items():
                yield f"{prefix} {name}"
                yield from _arguments(f"{prefix} {name}", subparser)
        elif action.dest != "help":
            yield from (f"{prefix} {flag}" for flag in action.option_strings)


def _settings():
    yield from (f"setting {option.key}" for option in EVENT_OPTIONS)
    for rules in FORMATS.values():
        yield from (f"setting {rules.id} {option.key}" for option in rules.options)


def _routes(resolver, prefix="/"):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each, prefix + str(each.pattern))
        else:
            yield f"route {prefix}{each.pattern}"


def _json_keys():
    for name, schema in api.get_openapi_schema()["components"]["schemas"].items():
        yield from (f"json {name}.{key}" for key in schema.get("properties", ()))


def _python():
    yield from _callable("games.bots.play.play_game", import_module("games.bots.play").play_game)
    for library in LIBRARIES:
        module = import_module(library)
        for name in module.__all__:
            path, thing = f"{library}.{name}", getattr(module, name)
            yield from _callable(path, thing)
            members = vars(thing) if inspect.isclass(thing) else {}
            yield from (f"python {path}.{member}" for member in members if member[0] != "_")


def _callable(path, thing):
    parameters = inspect.signature(thing).parameters if inspect.isfunction(thing) else ()
    yield f"python {path}"
    yield from (f"python {path}({name})" for name in parameters)
