"""Follows the dictionary that a user's search keeps as its transposition table."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from minimax_lab._util import equal, shortened
from minimax_lab.tracing.record import Change, Entry, Node, Record

MAX_ENTRIES = 10_000


class TableWatcher:
    """Fills `record.table`, or leaves it empty if the table cannot be followed truthfully.

    Comparing the whole table at every node would be slow. New keys come last in a dictionary, and
    an old entry is expected to change only at a state like the one that stored it.
    """

    def __init__(self, record: Record, hash_of: Callable[[Any], int], name: str) -> None:
        self.record, self.name = record, name
        self._hash_of = hash_of
        self._table: dict[Any, Any] = {}
        self._entries: dict[Any, Entry] = {}
        self._texts: dict[Any, str] = {}
        self._keys_by_hash: dict[int, list[Any]] = defaultdict(list)
        self._is_lost = False

    def on_call(self, table: dict[Any, Any] | None) -> None:
        """`table` is the one that the call can see. Each pass may bring a new one."""
        if table is not None and table is not self._table:
            self._table = table
            self._remove(list(self._entries))
        self._look(None)

    def on_return(self, node: Node) -> None:
        self._look(node)

    def finish(self) -> None:
        self._look(None, everything=True)
        if self._is_lost or not any(change.tick for change in self.record.table):
            self.record.table = []

    def _look(self, node: Node | None, everything: bool = False) -> None:
        self._is_lost |= len(self._table) > MAX_ENTRIES
        if self._is_lost:
            return
        try:
            self._note_changes(node)
            if everything:
                self._is_lost = self._texts != {k: _text(v) for k, v in self._table.items()}
        except Exception:  # The user's `hash` or `repr` must not stop a search that never calls it.
            self._is_lost = True

    def _note_changes(self, node: Node | None) -> None:
        """`node` is the one whose call is returning, if any is."""
        table, entries = self._table, self._entries
        new_keys = list(takewhile(lambda key: key not in entries, reversed(table)))[::-1]
        if len(entries) + len(new_keys) != len(table):
            self._remove([key for key in entries if key not in table])
            new_keys = [key for key in table if key not in entries]
        for key in new_keys:
            entries[key] = _entry(key, node)
        keys = new_keys
        if node is not None:
            alike = self._keys_by_hash[self._hash_of(node.state)]
            keys = alike + new_keys
            alike += new_keys
        for key in keys:
            if key in table and (text := _text(table[key])) != self._texts.get(key):
                self._texts[key] = text
                self._note(entries[key], text, node)

    def _remove(self, keys: list[Any]) -> None:
        for key in keys:
            self._texts.pop(key, None)
            self._note(self._entries.pop(key), None, None)

    def _note(self, entry: Entry, text: str | None, node: Node | None) -> None:
        # Until the first move is made, the table is as the search found it.
        tick = len(self.record.lines) if self.record.game_calls else 0
        self.record.table.append(Change(tick, entry, text, node))


def _entry(key: Any, node: Node | None) -> Entry:
    """A key that is the node's state, or a tuple with it, is shown as the state and the rest."""
    if node is not None and equal(key, node.state):
        return Entry(node, "")
    if node is not None and isinstance(key, tuple):
        rest = [part for part in key if not equal(part, node.state)]
        if len(rest) == len(key) - 1:
            return Entry(node, ", ".join(map(_text, rest)))
    return Entry(None, _text(key))


def _text(value: Any) -> str:
    return shortened(repr(value), 80)
