"""Limits on how often something may be done. Each server counts for itself."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Clock = Callable[[], float]


class Recent(Generic[Key, Value]):
    """A mapping that forgets what was written longest ago, so that nobody can fill the memory."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: OrderedDict[Key, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        return self._items.get(key)

    def put(self, key: Key, value: Value) -> None:
        with self._lock:
            self._items[key] = value
            self._items.move_to_end(key)
            if len(self._items) > self._size:
                self._items.popitem(last=False)

    def forget(self, key: Key) -> None:
        with self._lock:
            self._items.pop(key, None)


class Throttle:
    """Each key may act `burst` times at once, and earns another turn every `seconds`."""

    def __init__(self, burst: int, seconds: float, clock: Clock = time.monotonic) -> None:
        self._burst, self._seconds, self._clock = burst, seconds, clock
        self._rested_at: Recent[Hashable, float] = Recent(10_000)

    def allows(self, key: Hashable) -> bool:
        return self._debt(key) <= (self._burst - 1) * self._seconds

    def spend(self, key: Hashable) -> None:
        self._rested_at.put(key, self._clock() + self._debt(key) + self._seconds)

    def take(self, key: Hashable) -> bool:
        if allowed := self.allows(key):
            self.spend(key)
        return allowed

    def _debt(self, key: Hashable) -> float:
        rested_at = self._rested_at.get(key)
        return 0 if rested_at is None else max(rested_at - self._clock(), 0)


class CodeGuesses:
    """Limits wrong room codes, by browser and by address.

    A whole class may be behind one address. So when an address has used up its guesses, the codes
    that it has lately been shown or got right still work, and only other codes are refused.
    """

    KNOWN_SECONDS = 15 * 60

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._browsers = Throttle(10, 10, clock)
        self._addresses = Throttle(300, 1, clock)
        self._known: Recent[tuple[str, str], float] = Recent(10_000)

    def may_try(self, address: str, browser: str, code: str) -> bool:
        known_at = self._known.get((address, code))
        is_known = known_at is not None and self._clock() - known_at < self.KNOWN_SECONDS
        return self._browsers.allows(browser) and (is_known or self._addresses.allows(address))

    def missed(self, address: str, browser: str) -> None:
        self._browsers.spend(browser)
        self._addresses.spend(address)

    def knows(self, address: str, code: str) -> None:
        self._known.put((address, code), self._clock())
