"""ctypes cannot see overfly.h, so the compiler checks that the two agree."""
import ctypes
import subprocess

from overfly import _c
from overfly._frame import PASSES
from support import ROOT


def test_structs_and_constants_are_the_headers():
    facts = [f"OVERFLY_PASS_{name.upper()} == {kind.bit}" for name, kind in PASSES.items()]
    facts += [f"OVERFLY_{name} == {getattr(_c, name)}" for name in ("OK", "CANCELLED", "BAD_INPUT", "SYSTEM_FAILED")]
    for struct in _c.Progress, _c.Source, _c.Pose, _c.Options, _c.Buffer, _c.Images, _c.Frame, _c.Sequence:
        name = f"overfly_{struct.__name__.lower()}"
        facts.append(f"sizeof({name}) >= {ctypes.sizeof(struct)}")
        for member, kind in struct._fields_:
            facts.append(f"offsetof({name}, {member}) == {getattr(struct, member).offset}")
            facts.append(f"sizeof(({name}){{0}}.{member}) == {ctypes.sizeof(kind)}")
    code = "".join(f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
    subprocess.run(["cc", "-fsyntax-only", "-include", ROOT / "api/overfly.h", "-xc", "-"], input=code, text=True,
                   check=True)
