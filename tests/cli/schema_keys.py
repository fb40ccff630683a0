"""The keys of scripts, as `overfly schema` gives them."""
import json
import os
import subprocess


def members_of(node):
    """The keys of an object, or of a list's objects, in whichever of its forms has them."""
    for form in node.get("anyOf", [node]):
        if "properties" in form:
            return form["properties"]
        if isinstance(form.get("items"), dict) and (members := members_of(form["items"])):
            return members
    return {}


def keys_under(prefix, node):
    for name, member in members_of(node).items():
        yield prefix + name, member
        yield from keys_under(f"{prefix}{name}.", member)


def all_keys():
    """Each key's schema, by a path such as appearance.water.level. A point's and a step's are point.x and step.walk."""
    schema = json.loads(subprocess.check_output([os.environ["OVERFLY"], "schema"]))
    keys = dict(keys_under("", schema))
    for name, definition in schema["definitions"].items():
        keys.update(keys_under(name + ".", definition))
    return keys
