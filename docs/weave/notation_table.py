"""A table of symbols. It gives the English and the Chinese name in both editions."""

from .prose import Prose


def notation_table(prose: Prose, rows: list[list[str]], *more_columns: str) -> str:
    """The cells and further headings are HTML."""
    say = prose.say
    columns = (say("Symbol"), say("Meaning"), "中文", say("In the code"), *more_columns)
    head = "".join(f"<th>{column}</th>" for column in columns)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="table notation">{table}</div>\n'
