"""Rewrites of the C that mypyc writes. They change no result, and lean on hints.h."""

import re
from collections import defaultdict

FUNCTION = re.compile(
    r"^(?P<type>[\w ]+?[ *])(?P<name>CPyDef_\w+)\((?P<parameters>.*)\) \{\n(?P<body>(?:.*\n)*?)\}\n", re.M
)
IMPORTING = re.compile(
    r"^\w[\w *]*(?:__top_level__|CPyInit\w+|CPyExec_\w+|CPyGlobalsInit)\(.*\)\s\{\n(?:.*\n)*?\}\n", re.M
)
NEVER_CALLED = re.compile(r"^PyObject \*CPyPy_\w+_glue\(.*\{\n(?:.*\n)*?\}\n", re.M)
VTABLE = re.compile(r"CPyVTableItem (\w+)_vtable_scratch\[\] = \{([^}]*)\}")
SUBCLASS_VTABLE = re.compile(r"_vtable_shadow_scratch\[\] = \{[^}]*\}")
METHOD_CALL = re.compile(
    r"(?P<method>CPY_GET_METHOD\(\w+, CPyType_(?P<owner>\w+), (?P<slot>\d+), \w+, [^;]*?\)\))"
    r"(?P<arguments>\([^;]*\));"
)
NAME_CALLED = re.compile(r"= (CPyStatics\[\d+\]); /\* '\w+' \*/")
FREEING = re.compile(r"^(\w+)_dealloc\(.*\n\{\n(?:.+\n)*?(?=    Py_TYPE\(self\)->tp_free)", re.M)
BUILTIN = re.compile(
    r"(?P<name>&CPyModule_builtins\);\n.* /\* '(?:min|max|sum|sorted|zip)' \*/\n.* = )CPyObject_GetAttr\("
)
# The most branches and calls in a method that is worth copying into its callers.
SHORT = 12
# Every game has its own version of these classes, so a method that any game overrides is not guessed.
SUBCLASSED_BY_ALL = ("Fighter", "Fight", "Turns", "System", "_Tactics")


def rewritten(source: str) -> str:
    source = with_own_vtables(with_direct_calls(quick_to_compile(source)))
    source = BUILTIN.sub(r"\g<name>LOOKED_UP_ONCE(", source)
    # The hints come between mypyc's runtime and our code.
    return source.replace('#include "__native', '#include "hints.h"\n#include "__native', 1)


def quick_to_compile(source: str) -> str:
    """A quarter of the C runs once, as a module is imported, or never."""

    def unoptimized(function: re.Match[str]) -> str:
        calling = function[0].replace("CPy_DECREF(", "CPy_DecRef((PyObject *)")
        return "RUNS_ONCE " + calling.replace("CPy_INCREF(", "Py_IncRef((PyObject *)")

    return IMPORTING.sub(unoptimized, NEVER_CALLED.sub("", source))


def with_direct_calls(source: str) -> str:
    """Any rule can be overridden, so it is called through a vtable. Guess that it is not."""
    vtables = {owner: re.findall(r"CPyDef_\w+", entries) for owner, entries in VTABLE.findall(source)}
    versions = defaultdict(set)
    for vtable in vtables.values():
        for slot, method in enumerate(vtable):
            versions[slot, name_of(method)].add(method)

    def guessed(call: re.Match[str]) -> str:
        slot = int(call["slot"])
        guess = vtables[call["owner"]][slot]
        is_poor_guess = len(versions[slot, name_of(guess)]) > 1 and call["owner"].endswith(SUBCLASSED_BY_ALL)
        return call[0] if is_poor_guess else f"CALL_LIKELY({guess}, {call['method']}, {call['arguments']});"

    source = FUNCTION.sub(lambda function: "inline " * is_short(function) + function[0], source)
    return METHOD_CALL.sub(guessed, source)


def name_of(method: str) -> str:
    return re.sub(r"__[A-Z][A-Za-z]*_glue$", "", method).rpartition("___")[2]


def is_short(function: re.Match[str]) -> bool:
    body = function["body"]
    is_plumbing = function["name"].endswith(("_glue", "__"))
    loops = "+ (uint64_t)1)" in body
    return not (is_plumbing or loops) and body.count("goto ") + 2 * body.count("CPY_GET_METHOD") <= SHORT


def with_own_vtables(source: str) -> str:
    """Have a Python subclass pay only for the methods that it overrides."""
    first_calls = {
        glue["name"]: first_call(glue, name[1])
        for glue in FUNCTION.finditer(source)
        if glue["name"].endswith("_glue") and (name := NAME_CALLED.search(glue["body"]))
    }

    def unsettled(vtable: re.Match[str]) -> str:
        return re.sub(r"CPyDef_\w+", lambda glue: glue[0] + "_first" * (glue[0] in first_calls), vtable[0])

    def freeing(start: re.Match[str]) -> str:
        free = f"    if (Py_TYPE(self) != CPyType_{start[1]}) PyMem_Free(OWN_VTABLE(self->vtable));\n"
        return start[0] + free * (start[1] in subclassable)

    subclassable = set(re.findall(r"self->vtable = (\w+)_vtable_shadow;", source))
    source = re.sub(
        r"self->vtable = (\w+)_vtable_shadow;",
        r"self->vtable = own_vtable(CPyType_\1, \1_vtable, \1_vtable_shadow, sizeof \1_vtable_shadow);",
        FREEING.sub(freeing, SUBCLASS_VTABLE.sub(unsettled, source)),
    )
    stubs = "".join(first_calls.values())
    return re.sub(r'#include "__native_internal.*\n', lambda line: line[0] + stubs, source, count=1)


def first_call(glue: re.Match[str], name: str) -> str:
    by_name, arguments = glue["name"], re.findall(r"cpy_r_\w+", glue["parameters"])
    settled = f"settle({arguments[0]}, {name}, (CPyVTableItem){by_name}_first, (CPyVTableItem){by_name})"
    return (
        f"RUNS_ONCE static {glue['type']}{by_name}_first({glue['parameters']}) {{\n"
        f"    return ((__typeof__({by_name}) *){settled})({', '.join(arguments)});\n}}\n"
    )
