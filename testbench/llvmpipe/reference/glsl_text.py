"""Edits the GLSL that SPIRV-Cross writes."""
import re


def declare(text: str, declarations: str) -> str:
    """Puts them ahead of the first function."""
    return re.sub(r"(?m)^\w+ \w+\(.*\)\s{", lambda function: f"{declarations}\n{function[0]}", text, count=1)


def at_end(text: str, statements: str) -> str:
    inner = f"inner_main{text.count('void inner_main')}"
    return text.replace("void main()", f"void {inner}()") + f"void main() {{ {inner}(); {statements} }}\n"


def at_each_vertex(text: str, statements: str) -> str:
    """Runs them when a vertex's outputs are complete, after any that were added before."""
    if "EmitVertex" in text or "EmitStreamVertex" in text:
        return re.sub(r"Emit(Stream)?Vertex\(", statements + r" \g<0>", text)
    return at_end(text, statements)


def last_vertex_stage(texts: dict[str, str]) -> str:
    return [stage for stage in texts if stage != "frag"][-1]
