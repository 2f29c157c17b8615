"""Reads and checks the book, and runs its programs, before any page is woven."""

from concurrent.futures import ThreadPoolExecutor
from os import cpu_count

from .api import document_modules
from .book import Book, Kind
from .context import Context
from .edition import Edition
from .equations import find_equations
from .excerpts import check_excerpts
from .listing import Listings
from .maths import Typesetter
from .names import Names
from .notation import read_notation
from .results import gather_results
from .runs import declared_runs, run_programs


def study(book: Book, prose_only: bool = False) -> Context:
    """With `prose_only` neither the programs nor Doxygen run, which is enough to find the prose."""
    check_excerpts(book)
    typesetter = Typesetter(book.work / "formulas.json")
    runs = {page: declared_runs(book, page) for page in book.pages}
    api = []
    if not prose_only:
        with ThreadPoolExecutor(cpu_count()) as pool:
            running = [pool.submit(run_programs, book, page, runs[page]) for page in book.pages]
            api = document_modules(book, typesetter)
            for job in running:
                job.result()
    results = {page: gather_results(book, page, runs[page]) for page in book.pages}
    for guide in book.pages_of(Kind.GUIDE):
        results[guide].elsewhere = [results[page] for page in book.pages_of(Kind.CHAPTER)]
    names = Names(book, api)
    notation = {page: read_notation(book, page) for page in book.pages}
    equations = find_equations(book)
    return Context(
        book, Edition(), typesetter, results, notation, equations, api, names, Listings(names)
    )
