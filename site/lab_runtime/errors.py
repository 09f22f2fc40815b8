"""Shows an exception as the student needs it: their own line, and none of our frames."""

from typing import Any

from lab_runtime import slips
from lab_runtime.inputs import LessonError
from lab_runtime.markup import Node, element, sentence, shortened
from lab_runtime.output import Output
from lab_runtime.program import FILENAME

MAX_FRAMES = 3


def report(
    error: BaseException | None, code: str, output: Output, known: list[str]
) -> dict[str, Any]:
    """The reply to a run: its output, then its error or any doubt about code that did run."""
    if error is None:
        doubt = slips.silent_slip(code)
        return {"output": [*output.nodes(), *([sentence(doubt, "note")] if doubt else [])]}
    if isinstance(error, LessonError):
        text = f"The lesson's own code failed, which is no fault of yours. {error}"
        return {"output": [element("p", "note", text)], "error": {"text": text, "line": None}}

    lines = code.split("\n")
    numbers = [number for number in learner_lines(error) if 0 < number <= len(lines)]
    parts: list[Node] = [element("p", "what", headline(error))]
    for number in numbers[-MAX_FRAMES:]:
        source = shortened(lines[number - 1].strip(), 200)
        label = element("span", "", f"Line {number}")
        parts.append(element("p", "where", label, " ", element("code", "", source)))
    advice = slips.advice(error, lines[numbers[-1] - 1] if numbers else "", code, known)
    if advice:
        parts.append(sentence(advice, "advice"))
    reply: dict[str, Any] = {
        "output": [*output.nodes(), element("div", "error", *parts)],
        "error": {"text": headline(error), "line": numbers[-1] if numbers else None},
    }
    if isinstance(error, SyntaxError) and (mended := slips.with_plain_characters(code)) != code:
        reply["mended"] = mended
    if isinstance(error, MemoryError):
        reply["restart"] = True  # WebAssembly never gives memory back
    return reply


def headline(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        message = ""
    kind = next(each.__name__ for each in type(error).__mro__ if not each.__name__.startswith("_"))
    text = f"{kind}: {message}".strip() if message else kind
    return shortened(text, 1500).encode(errors="replace").decode()


def learner_lines(error: BaseException) -> list[int]:
    """The student's lines that led to the error, outermost first, each once."""
    numbers = []
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILENAME:
            numbers.append(trace.tb_lineno)
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename == FILENAME and error.lineno:
        numbers.append(error.lineno)
    return list(dict.fromkeys(reversed(numbers)))[::-1]
