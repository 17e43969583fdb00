"""Changes to the C that mypyc writes, which make it quicker to compile and to run.

None changes what the code does. They match the text of the pinned mypyc, and a pattern that no
longer matches stops the build.
"""

import re

from tools.compiler.stamps import Effort

_KIT_TABLE = "exports_doctrine____kit"  # through which a game reaches the kit's library
_FUNCTION = re.compile(r"^(\w+ \*?)(CPyDef_\w+)(\(.*\)) \{\n((?s:.*?))^\}\n", re.MULTILINE)
_KIT_CALL = re.compile(rf"{_KIT_TABLE}\.(CPyDef_\w+)\(")
_KIT_NAME = re.compile(r"\b(CPyDef|CPyStatic|CPyType)_doctrine___kit___\w+")
_PRIVATE_TO_A_LIBRARY = re.compile(r"CPyStatics|CPyModule|Api\b|CPyBytesWriter|_vtable\b")
_LONGEST_COPY = 400  # lines of C; a call to a longer function costs little beside its work
_LAST_INCLUDE = re.compile(r'^#include "__native_internal__\w+\.h"\n', re.MULTILINE)

# A module's top level runs once, and Python reaches a function or an attribute through glue.
_RUNS_SELDOM = re.compile(
    r"^(?=char CPyDef_\w+___top_level__\(void\) \{|PyObject \*CPyPy_\w+\(.*\{$"
    r"|(static int CPyExec_|PyObject \*CPyInit_)\w+\(.*\)$"
    r"|static (int|PyObject \*)\n\w+\(.*void \*closure\)$)",
    re.MULTILINE,
)
_PRELUDE = """
#if defined(__clang__)
#define SELDOM __attribute__((cold))
#elif defined(__GNUC__)
#define SELDOM __attribute__((optimize("O0")))
#else
#define SELDOM
#endif
#ifdef __GNUC__
#define INLINED inline __attribute__((always_inline))
__attribute__((cold)) __typeof__(CPy_AddTraceback) CPy_AddTraceback;
#else
#define INLINED
#endif
"""

# A module sets its constants before any of its functions can run.
_UNSET_CONSTANT = re.compile(r'PyErr_SetString\(PyExc_NameError, "value for final name .*')

# mypyc loads a large constant as an object even where it goes on to use the bare number.
_LARGE_CONSTANT = re.compile(r"^    (cpy_r_\w+) = \(CPyTagged\)CPyStatics\[.*\n", re.MULTILINE)
_BOUNDS_TEST = re.compile(r"((cpy_r_\w+) = \(uint64_t\)\S+ < \(uint64_t\)\S+;\n +if )\(\2\)")

# A function that returns a number signals an error by -113, so each caller tests for that.
_TESTED_CALL = re.compile(
    r"(cpy_r_\w+) = (CPyDef_\w+)\(.*\n(?: +CPy_DECREF.*\n)* +cpy_r_\w+ = (?=\1 == -113)"
)
_CALLED = re.compile(r"(\w+)\(")
_NEVER_FAILS = re.compile(
    r"(un)?likely|PyErr_Occurred|CPy_AddTraceback|\w+_(INC|DEC)REF|\w+_DecRef"
)
_STATEMENT = re.compile(r"^    (cpy_r_\w+ = (?!cpy_r_\w+;)|\(\()", re.MULTILINE)
_MOST_INLINED = 25  # statements


def rewrite(text: str, kit: str, effort: Effort) -> str:
    """Rewrite the C of one library, given that of the kit's."""
    copies, text = _with_kit_copied(text, _FUNCTION.sub(_without_idle_loads, kit))
    text = _must_replace(_LAST_INCLUDE, rf"\g<0>{_PRELUDE}{copies}", text)
    text = _UNSET_CONSTANT.sub("CPy_Unreachable();", text)
    text = _must_replace(_BOUNDS_TEST, r"\1(likely(\2))", text)
    text = _without_needless_tests(_FUNCTION.sub(_without_idle_loads, text))
    if effort is Effort.FULL:
        text = _FUNCTION.sub(_inlined_if_short, text)
    return _must_replace(_RUNS_SELDOM, "SELDOM ", text)


def _without_idle_loads(function: re.Match[str]) -> str:
    def kept(load: re.Match[str]) -> str:
        mentions = len(re.findall(rf"\b{load[1]}\b", function[0]))
        return load[0] if mentions > 2 else ""  # two are its declaration and this

    return _LARGE_CONSTANT.sub(kept, function[0])


def _without_needless_tests(text: str) -> str:
    """Drop the test for an error after each call to a function that cannot fail."""
    calls = {
        function[2]: {
            name for name in _CALLED.findall(function[4]) if not _NEVER_FAILS.fullmatch(name)
        }
        for function in _FUNCTION.finditer(text)
    }
    safe: set[str] = set()
    while more := {name for name in calls.keys() - safe if calls[name] <= safe}:
        safe |= more
    return _TESTED_CALL.sub(lambda call: call[0] + ("0 && " if call[2] in safe else ""), text)


def _inlined_if_short(function: re.Match[str]) -> str:
    """The compiler counts a function's many paths for errors, and so finds a short one too long."""
    is_short = len(_STATEMENT.findall(function[4])) <= _MOST_INLINED
    is_plain = function[2] not in function[4] and not _PRIVATE_TO_A_LIBRARY.search(function[4])
    return f"INLINED {function[0]}" if is_short and is_plain else function[0]


def without_package_entry(shim: str) -> str:
    """Cut the entry point that every shim repeats."""
    return _must_replace(re.compile(r"PyMODINIT_FUNC PyInit___init__.*"), "", shim)


def _with_kit_copied(text: str, kit: str) -> tuple[str, str]:
    """Copy the kit's small functions into a game's library, where the compiler can inline them.

    Return the copies, and the game's text with its calls turned to them.
    """
    small = {
        function[2]: function
        for function in _FUNCTION.finditer(kit)
        if function[0].count("\n") <= _LONGEST_COPY
        and not _PRIVATE_TO_A_LIBRARY.search(function[0])
    }
    if not small:
        raise SystemExit("No function was found in the kit's C. Is mypy at its pinned version?")
    wanted = [name for name in dict.fromkeys(_KIT_CALL.findall(text)) if name in small]
    for name in wanted:  # the list grows by what the copies call
        called = dict.fromkeys(found[0] for found in _KIT_NAME.finditer(small[name][0]))
        wanted += [each for each in called if each in small and each not in wanted]

    def from_the_game(name: re.Match[str]) -> str:
        if name[1] != "CPyDef":
            return f"(*{_KIT_TABLE}.{name[0]})"
        return name[0] if name[0] in wanted else f"{_KIT_TABLE}.{name[0]}"

    heads = [f"static {''.join(small[name].group(1, 2, 3))};\n" for name in wanted]
    bodies = [_KIT_NAME.sub(from_the_game, small[name][0]) for name in wanted]
    turned = _KIT_CALL.sub(lambda call: f"{call[1]}(" if call[1] in wanted else call[0], text)
    return "".join(heads + bodies), turned


def _must_replace(pattern: re.Pattern[str], replacement: str, text: str) -> str:
    text, count = pattern.subn(replacement, text)
    if count == 0:
        raise SystemExit(f"mypyc's C has no {pattern.pattern!r}. Is mypy at its pinned version?")
    return text
