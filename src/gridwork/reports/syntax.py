"""The sentences for a program that does not compile."""

from enum import Enum

from gridwork.core.messages import N_

SYNTAX: dict[str | Enum, str] = {
    "fence": N_("Remove each line that starts with ```: it came with the pasted text."),
    "typographic": N_(
        "The sign {sign} is from a text editor or a web page. Type it again with the English "
        "keyboard layout."
    ),
    "unseen-character": N_(
        "This line holds the character U+{code:04X}, which cannot be seen. Type the line again."
    ),
    "missing-colon": N_("A colon is missing at the end of this line."),
    "missing-semicolon": N_("A semicolon is missing at the end of this line."),
    "before-else": N_(
        "This else has no if. Before it there must be no semicolon, "
        "and several statements after then need begin and end."
    ),
    "lone-else-in-c": N_(
        "This else has no if. There must be no semicolon right after if (...), "
        "and several statements before else need braces."
    ),
    "lone-else-in-python": N_(
        "This else has no if. The two must be indented alike, and all lines between them further."
    ),
    "small-letters": N_("Write the word {word} in small letters."),
    "outside-function": N_(
        "return works only inside a function. To end the program, write exit()."
    ),
    "outside-loop": N_("{word} works only inside a loop. Check this line's indentation."),
    "real-quotient": N_("The sign / always gives a real number. To divide integers, write div."),
    "bare-comparison": N_("Put each comparison in round brackets: (a > 0) and (b > 0)."),
    "program-ends": N_(
        "This end already ends the program, but more lines follow. "
        "Above it a begin is missing, or there is an end too many."
    ),
    "unended": N_("The program ends here, but some begin still has no end."),
    "instead": N_("Write {right} instead of {wrong} in this line."),
    "python-2-name": N_("{wrong} is from Python 2. In Python 3, write {right}."),
    "double-quotes": N_("In Pascal a text stands between single quotation marks: 'text'."),
    "expected-word": N_("The compiler expects the word {word} here, or in the line before."),
    "bare-condition": N_("The whole condition must stand in round brackets."),
    "for-parts": N_("The brackets of for need three parts, with two semicolons between them."),
    "needs-std": N_("Write std::{name}, or put using namespace std; after the #include lines."),
    "no-main": N_("The program has no function main. Check how that name is spelt."),
    "unclosed": N_("The bracket {sign} in this line is never closed."),
    "unopened": N_("The bracket {sign} in this line has no opening one to match it."),
    "early-end": N_(
        "The program has a {sign} too many, so the function ends too early, at this line. "
        "Check the braces here and above."
    ),
    "expected-sign": N_("The compiler expects {sign} here. Check that each bracket has its pair."),
    "open-string": N_("A text in this line has no closing quotation mark."),
    "needs-indent": N_("The lines after a colon must be indented, by four spaces for example."),
    "needless-indent": N_("This line is indented, but the line before it does not open a block."),
    "odd-indent": N_("This line's indentation matches no line above it."),
    "mixed-indent": N_("The indentation mixes tabs and spaces. Use only spaces."),
    "assignment": N_("To compare, write ==. A single = gives a variable a value."),
    "pascal-assignment": N_("To give a variable a value, write :=. A single = compares."),
    "python-2": N_("This is Python 2. In Python 3, write print(x) with brackets."),
    "undeclared": N_("The name {name} is not declared. Check its spelling, or declare it."),
    "undeclared-in-c": N_(
        "The name {name} is not declared here. Check its spelling, and where it is declared. "
        "A library's name needs its #include."
    ),
    "no-less": N_(
        "This line needs to compare values of the type {name}. Write operator< for that type, "
        "or give a function that compares them."
    ),
    "no-body": N_(
        "The function {name} is declared, but has no body with the same name and parameters."
    ),
    "in-template": N_(
        "The error is inside the library, but this line causes it: "
        "the library cannot work with the types that it is given here."
    ),
}
