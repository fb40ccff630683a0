"""Lets bats call a module's functions: "$PYTHON" -m MODULE FUNCTION ARGUMENTS..."""
import sys


def call(functions):
    functions[sys.argv[1]](*sys.argv[2:])
