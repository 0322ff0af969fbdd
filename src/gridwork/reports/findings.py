"""The sentences for the facts that detectors find."""

from enum import Enum

from gridwork.core.messages import N_, Message, Plural, joined
from gridwork.diagnosis.findings import Fact, Finding, Fix
from gridwork.diagnosis.repair.edits import Slip
from gridwork.diagnosis.timing import CELLS, NUMBERS, Growth
from gridwork.judging.crashes import Fault
from gridwork.judging.verdicts import Verdict
from gridwork.reports.advice import advice
from gridwork.reports.syntax import SYNTAX

SENTENCES: dict[str | Enum, str | Plural] = {
    "problem": "{text}",  # a problem words its own rules and hints
    **SYNTAX,
    # Why an output is wrong.
    "means-right": N_(
        "On this input the program means the right answer, but writes it in another way. "
        "A judge compares the output word by word, so it must hold the answer and nothing else."
    ),
    "no-phrase": N_("The answer is {answer}, but the program printed nothing."),
    "shape": N_("The answer is a {rows} x {columns} grid of integers, one for each cell."),
    "no-grid": N_("The program printed something else."),
    "value-count": Plural(
        "The program printed {count} value.", "The program printed {count} values."
    ),
    # The form of an output.
    "extra-text": N_(
        "Remove the extra output “{text}”: a judge takes all that is printed for the answer, "
        "prompts and debugging included."
    ),
    "extra-before": N_("The right answer comes after extra output: remove what is printed first."),
    "extra-after": N_("The right answer is followed by extra output: remove what is printed last."),
    "two-answers": N_(
        "The program prints “{answer}”, and also numbers or a second answer. "
        "It must print one answer, and then stop."
    ),
    "extra-lines": N_("The output holds all the lines of the right answer, but other lines too."),
    "numbers-right": N_("The numbers themselves are right."),
    "more-to-fix": N_("On other inputs there is more to fix: judge it again after this."),
    "unusual-space": N_(
        "The output has the character U+{code:04X}, which only looks like a space. "
        "Type an ordinary space instead."
    ),
    "utf-16": N_("The output is in UTF-16. Print ordinary text, in ASCII or UTF-8."),
    "not-latin": N_(
        "In “{spelt}” these letters are not Latin: {letters}. "
        "Type “{answer}” again with the English keyboard layout."
    ),
    "misspelt": N_(
        "The program prints “{spelt}”. It must be exactly “{answer}”, capital letters included."
    ),
    "signs": N_("Print the numbers with only spaces between them, without “{signs}”."),
    "fraction": N_(
        "Print integers, not fractions such as {number}: keep to integer types "
        "and integer division."
    ),
    "few-digits": N_("{got} is {expected} rounded too much. Print more digits."),
    "no-spaces": N_("The digits are right, but spaces or line breaks are missing between numbers."),
    "transposed": N_("The output is the right answer transposed: its columns are printed as rows."),
    "too-small": N_("Every value is 1 too small. Does the program count from 0, not from 1?"),
    "too-large": N_("Every value is 1 too large."),
    "fixed-output": N_(
        "On {count} inputs with other answers, the program printed only a sample's answer "
        "or one and the same text."
    ),
    # Crashes.
    "stopped": N_("The program stopped with {error}."),
    "rebuilt": N_("It was built again with run-time checks."),
    "on-test": N_("This happens on test {name}."),
    "endless-recursion": N_(
        "The recursion reaches its limit even on a tiny input: "
        "check when it stops, and that it marks what it has visited."
    ),
    Fault.PYTHON_RECURSION: N_(
        "The recursion goes past Python's limit, which is 1000 calls unless you raise it. "
        "Start with `import sys; sys.setrecursionlimit(10**6)`, or use a loop and a stack."
    ),
    Fault.STACK: N_("The recursion is too deep for the stack: use a loop and a stack of your own."),
    Fault.CAPPED_STACK: N_(
        "The stack could not be raised: this computer limits it to {megabytes:g} MB "
        "(ulimit -s). A deep recursion can crash here and still pass in a judge."
    ),
    Fault.END_OF_INPUT: N_(
        "The program reads past the end of the input. Nobody presses Enter in a judge: "
        "remove a final pause, and read only what the statement lists."
    ),
    Fault.BAD_INDEX: N_("Index {index} is out of bounds: the size is {size}."),
    Fault.BAD_VALUE: N_("{value} does not fit in {type}."),
    Fault.OVERFLOW: N_("The result does not fit its type."),
    Fault.OUT_OF_RANGE: N_(
        "An index or a value is out of range: check the sizes, where counting starts, "
        "and that each number fits its type."
    ),
    Fault.MISSING_KEY: N_("The key is not in the dictionary or set."),
    Fault.SEVERAL_NUMBERS: N_(
        "The line holds several numbers, and int() takes only one. "
        "Split the line first: map(int, input().split())."
    ),
    Fault.BAD_TEXT: N_(
        "The text read is not what the code expects: compare it with the input's format, "
        "and check that the number fits its type."
    ),
    Fault.UNPACKING: N_("The number of values is not the number of names that should take them."),
    Fault.DIVISION: N_("That is a division by zero."),
    Fault.NO_VALUE: N_("A variable holds no value at this point."),
    Fault.NO_NAME: N_("The name has no value yet: is it misspelt, or set only in another branch?"),
    Fault.WINDOWS_LIBRARY: N_("That module exists only on Windows."),
    Fault.NO_LIBRARY: N_("A judge has only the standard library."),
    Fault.COMPARATOR: N_(
        "The comparator is not strict: for equal elements it must return false, so use <, not <=."
    ),
    Fault.EMPTY: N_("An element is taken from an empty container: check for that first."),
    Fault.BAD_ITERATOR: N_(
        "An iterator is used that points at no element: at end(), or at one that has moved."
    ),
    Fault.UNSORTED: N_("A binary search is made in a range that is not sorted."),
    Fault.NO_RETURN: N_(
        "This function must return a value, but it ends without a return. "
        "Add one, or make the function void."
    ),
    Fault.UNSET: N_("A variable is read before it has been given a value."),
    Fault.FREED: N_("Memory is used after it has been freed."),
    Fault.NULL: N_("A null pointer is used."),
    Fault.OUT_OF_BOUNDS: N_(
        "An index is out of bounds: check the array's size against the statement's limits."
    ),
    Fault.BAD_MEMORY: N_("The program touched memory that is not its own."),
    "warned-return": N_("The compiler warns that this function can end without a return."),
    "warned-unset": N_(
        "The compiler warns that {name} may be read before it has been given a value."
    ),
    "unsteady": N_(
        "The program answers differently on the same input: look for uninitialised memory, "
        "an index out of bounds, or randomness."
    ),
    # Sizes.
    "wider-type": N_("Use a wider type."),
    "wrapped": N_("{got} is what remains of {expected} in an integer of {bits} bits."),
    "threshold": N_(
        "The program fails only once a number, or a sum of them, passes 2^{bits} − 1 = {most}."
    ),
    "large-array": N_(
        "The array {name}, of size {shape}, takes at least {megabytes:,} MB, "
        "but the limit is {limit} MB. Take its size from the statement's limits."
    ),
    # Time.
    "idle": N_(
        "The program stands idle. Nobody presses a key in a judge: remove any pause or sleep."
    ),
    Verdict.OLE: N_("On this tiny input the program kept printing until it was stopped."),
    Verdict.MLE: N_("On this tiny input the program took more memory than is allowed."),
    Verdict.TLE: N_("On this tiny input the program was still running after {seconds:.0f} s."),
    "follow-by-hand": N_(
        "A right program needs only a few steps here. Follow this input by hand, "
        "and check that each turn of each loop brings it closer to its end."
    ),
    "large-or-growing": N_(
        "Look for an array that is far too large, or one that grows without end."
    ),
    "loop-or-method": N_("Either a loop never ends, or the method takes far too many steps."),
    "passes-smaller": N_("The program passes all the smaller tests, but not this one in time."),
    "large-numbers": N_("It is quick on smaller numbers, so see what these large ones change."),
    "right-but-slow": N_("The program is right on small inputs, but too slow."),
    "growth": "{growth}",
    "fine-growth": N_(
        "That growth is fine, so keep the method, and make the work for each cell cheaper."
    ),
    "hot-line": N_("This line takes {percent}% of the time."),
    "warm-line": N_("Line {line} takes {percent}%."),
    "hint-topic": N_("Hint {number} is about {topic}."),
    # Habits from other tools.
    "files": N_(
        "The program uses files ({names}), so it was judged through them. A judge that uses "
        "standard input and output would reject it: there, remove the lines that open files."
    ),
    "named-files": N_(
        "This problem uses files ({names}) instead of standard input and output, "
        "and the program does not name them."
    ),
    "other-files": N_(
        "The program uses other files ({names}) than it was given. "
        "Leave out --files, or remove the lines that open them."
    ),
    "void-main": N_("Write int main instead of void main, and in it return 0; instead of return;"),
    "read-into-pointer": N_(
        'Since C++20, cin cannot read into s + 1. Read into a string, or write scanf("%s", s + 1).'
    ),
    "windows-unit": N_(
        "The unit Windows exists only on Windows, and a solution does not need it: remove it."
    ),
    "gets": N_(
        "gets has been removed from C and C++, and a newer compiler refuses it. "
        "Write fgets(text, size, stdin) or cin.getline(text, size) instead."
    ),
    "microsoft-format": N_(
        "%I64d works only on Windows. Elsewhere it takes just 32 bits of a number: write %lld."
    ),
    "narrow-format": N_("%d takes just 32 bits of a long long: write %lld."),
    "replace": N_("{name} is Microsoft's own, and this compiler lacks it: write {other} instead."),
    "remove": N_(
        "{name} belongs to Windows or Visual Studio, and a solution does not need it: remove it."
    ),
    "taken-name": N_(
        "The standard library already has the name {name}. Rename yours, say to my_{name}."
    ),
    "missing-header": N_("{name} needs a header here: add #include <{header}> at the top."),
    "new-csharp": N_(
        "This program is in a newer C# than the installed compiler knows. "
        "Install the .NET SDK, and the judge will use it."
    ),
    "pascal-abc": N_(
        "This is PascalABC.NET, which Free Pascal does not understand. Install PascalABC.NET, and "
        "the judge will use it. If it is installed, put the path of its pabcnetcclear.exe into "
        "the environment variable GRIDWORK_PASCAL."
    ),
    "short-integers": N_(
        "Here integer has 32 bits, but in a default fpc it has 16 and holds at most "
        "32767. With 16 bits the program fails test {name}. Write longint instead."
    ),
    # Repairs.
    "second-bug": N_(
        "The program has at least two bugs. What is said above explains the first. "
        "This input shows the second:"
    ),
    "another-failure": N_(
        "On test {name} the program fails in another way than on the small input, "
        "so it may have a second bug. Judge it again after the first fix."
    ),
    "only-on-failures": N_(
        "The statement here ran only on inputs that the program fails. "
        "Failed inputs on which it ran: {failed}. Passed inputs: 0 of {passed}."
    ),
    "same-lines": N_("The same holds for these lines: {lines}."),
    Slip.SHARED_ROWS: N_(
        "Multiplying a list that holds a list makes all its rows one and the same list."
    ),
    Slip.COPY: N_("This list is changed while it is still in use, so a copy of it is needed."),
    Slip.TEXT: N_("Numbers that were read stay text until int() is applied to them."),
    Slip.BLOCK: N_("Check which statements belong inside the loop or the condition here."),
    Slip.OUTPUT: N_("Check what this line prints, and in what form."),
    Slip.COMPARISON: N_("Check the comparison in this line."),
    Slip.SIGN: N_("Check the signs in this line: a value can be negative, or go the other way."),
    Slip.OFF_BY_ONE: N_("A number, an index or a bound in this line is off by one."),
    Slip.PARTNER: N_("Two names are mixed up in this line, such as those for rows and columns."),
    Slip.OPERATION: N_("Check the operations and the functions in this line."),
    Slip.OVERWRITTEN: N_("This line overwrites a result that it should add to, or keep."),
    Slip.CONDITION: N_("Check how the parts of the condition in this line are joined."),
    Slip.ORDER: N_("Check the order of the values in this line, or the order of sorting."),
    Slip.CONSTANT: N_("Check the constants in this line against the statement."),
    Slip.FLOW: N_("Check where the program goes after this line, and whether it should stop."),
    Slip.MISPLACED: N_("This statement is in the wrong place."),
    Slip.NEEDLESS: N_("This statement does harm here."),
    Slip.MISSING: N_("A statement is missing near this line: a variable is not updated or reset."),
    Slip.NAME: N_("This line uses one variable where another is needed."),
    Slip.REMAINDER: N_("A remainder has to be taken in this line, or just after it."),
    Slip.LITERAL: N_("Check each value in this line: is it fixed, or does it depend on the input?"),
    Slip.INDEX: N_("Check the lists in this line: is it an item that is needed, or its place?"),
    Slip.CASE: N_("The condition in this line misses a case."),
    Slip.TERM: N_("A formula in this line lacks a part, or has one too many."),
    Slip.ELSEWHERE: N_("Moving this statement helps: check what is done before it and after it."),
    "look-here": N_("The mistake may be in this line."),
    Slip.CHANGED_COPY: N_("This line makes a copy, so later changes do not reach the original."),
    Slip.NARROW: N_("A type in this line is too small for the numbers that it has to hold."),
    Slip.SMALL_ARRAY: N_("A size in this line is too small for the statement's limits."),
    Slip.BY_VALUE: N_("A whole array is copied at every call here, and that takes the time."),
}
_DOUBLED = {CELLS: Message("Twice the cells"), NUMBERS: Message("Numbers twice as large")}
# What twice the size does to the time, by the power of its growth.
_FACTORS = {
    1.0: Message("twice the time"),
    1.5: Message("nearly three times the time"),
    2.0: Message("four times the time"),
    2.5: Message("nearly six times the time"),
    3.0: Message("eight times the time, or more"),
}


def sentences(found: Finding) -> list[Message]:
    said = [*map(sentence, found.evidence), *([_what_passed(found.fix)] if found.fix else [])]
    return [*said, *(one for fact in found.evidence for one in advice(fact, found.suffix))]


def sentence(fact: Fact) -> Message:
    """Word a fact. One that has no sentence yet is shown as its name and its values."""
    values = {key: _shown(value) for key, value in fact.values.items()}
    if template := SENTENCES.get(fact.name):
        return Message(template, **values)
    return joined([fact.name, *(f"{key} = {value}" for key, value in values.items())])


def _shown(value: object) -> object:
    if type(value) is tuple:
        return joined(value)
    if not isinstance(value, Growth):
        return joined(value, "×") if isinstance(value, list) else value
    quantity, power, first, last = value
    return Message(
        "{doubled}, {factor}. Measured at two sizes: "
        "{first:.2f} s at {small:,}, and {last:.2f} s at {large:,}.",
        doubled=_DOUBLED.get(quantity) or Message("Twice as large a {name}", name=quantity),
        factor=_FACTORS[power],
        first=first.seconds,
        small=first.size,
        last=last.seconds,
        large=last.size,
    )


def _what_passed(fix: Fix) -> Message:
    change = Message("With one small change here")
    if fix.other_lines:
        change = Plural(
            "With a change here and in {count} more line",
            "With a change here and in {count} more lines",
        ).of(fix.other_lines)
    if fix.passed is not None:
        checked = Plural(
            "{change}, the program passed the {count} input on which it was checked.",
            "{change}, the program passed all {count} inputs on which it was checked.",
        )
        some = Plural(
            "{change}, the program passed {count} input, the one shown among them, but not all.",
            "{change}, the program passed {count} inputs, the one shown among them, but not all.",
        )
        return (checked if fix.is_complete else some).of(fix.passed, change=change)
    if fix.is_complete:
        return Message(
            "{change}, the program passed the failing input and all small ones.", change=change
        )
    return Message("{change}, the program passed the input that is shown.", change=change)
