"""`.stet/dictionary.txt`: the words that no file of a repository is corrected for, one a line."""

from pathlib import Path

from stet.core.importing.syntax import lines_of
from stet.core.prose.options import MAX_WORD_BYTES, MAX_WORDS
from stet.core.schema import utf8_size
from stet_cli.errors import CommandError
from stet_cli.files.memory import memory_folder
from stet_cli.files.text import TextFile, read_text, replace_file


class DictionaryFile:
    def __init__(self, for_file: Path) -> None:
        self.path = memory_folder(for_file) / "dictionary.txt"

    def read(self) -> list[str] | None:
        """None if there is no such file."""
        if not self.path.exists():
            return None
        lines = [line.strip() for line in lines_of(read_text(self.path))]
        for number, line in enumerate(lines, 1):
            if utf8_size(line) > MAX_WORD_BYTES:
                raise CommandError(
                    f"{self.path}, line {number}: give one word a line, of up to {MAX_WORD_BYTES} bytes."
                )
        words = list(dict.fromkeys(filter(None, lines)))
        if len(words) > MAX_WORDS:
            raise CommandError(f"{self.path} has more than the {MAX_WORDS:,} words that a dictionary may have.")
        return words

    def add(self, word: str) -> None:
        if self.path.exists():
            file = TextFile.read(self.path)
            separator = "\n" if file.text and not file.text.endswith("\n") else ""
            file.saved_with(f"{file.text}{separator}{word}\n")
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(self.path, f"{word}\n".encode())
        if not (attributes := self.path.with_name(".gitattributes")).exists():
            replace_file(attributes, f"{self.path.name} merge=union\n".encode())
