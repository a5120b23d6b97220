"""List the public API from rustdoc's pages, and hold it to the listings that were kept of earlier releases.

api.py DOCS            prints the listing, to keep when a release is made
api.py DOCS KEPT...    fails if any line of a kept listing is no longer true
"""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A trait's methods follow from the line for its impl, and these marker traits are the compiler's own business.
NO_PROMISE = ("fn ", "impl !", "impl Freeze ", "impl UnsafeUnpin ", "impl StructuralPartialEq ")


def text(markup: str) -> str:
    """A declaration on one line, without the names of its parameters, on which no caller can depend."""
    words = " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div"))).split())
    words = words.replace("( ", "(").replace(", )", ")")
    return re.sub(r"(?<=[( ])\w+: ", "", words) if " fn " in words else words


def lines_of(page: Path) -> Iterator[str]:
    kind, name = page.stem.split(".")
    markup = page.read_text(encoding="utf-8").split('id="blanket-implementations"')[0]
    declared = re.search(r'<pre class="rust item-decl">(.*?)</pre>', markup, re.DOTALL)
    if declared is None:
        return  # The page only redirects from a private path.
    declaration = text(re.sub(r"<summary.*?</summary>", "", declared[1]))
    may_grow = "#[non_exhaustive]" in declaration or "private fields" in declaration
    if kind in ("struct", "enum") and may_grow:
        yield f"{kind} {name}"
    else:
        yield declaration.split(' = "')[0]
    for member in re.findall(r'<span id="structfield\.[^>]*>.*?<code>(.*?)</code>', markup, re.DOTALL):
        yield f"{name}: field {text(member)}"
    for header in re.findall(r'<h[34] class="code-header">(.*?)</h[34]>', markup, re.DOTALL):
        line = text(header)
        if line != f"impl {name}" and not line.startswith(NO_PROMISE):
            yield f"{name}: {line}"


def main(docs: str, *kept: str) -> int:
    listing = {line for page in Path(docs).glob("*.*.html") for line in lines_of(page)}
    if not listing:
        sys.exit(f"{docs} holds no pages of rustdoc")
    if not kept:
        print("\n".join(sorted(listing)))
        return 0
    promised = [line for file in kept for line in Path(file).read_text(encoding="utf-8").splitlines()]
    broken = [line for line in promised if line not in listing]
    for line in broken:
        print(f"no longer in the public API: {line}")
    print(f"{len(promised) - len(broken)} of {len(promised)} promised items are kept")
    return 1 if broken or not promised else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
