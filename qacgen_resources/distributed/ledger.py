"""A launch's usage and hard caps as one row in Postgres, which every worker changes under the row's lock."""

from collections.abc import Callable
from typing import Any

from psycopg2.errors import UndefinedTable

from qacgen_resources.distributed.postgres import advisory_lock, session
from qacgen_resources.llm.ledger import Balance
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings.orchestrator import BudgetSettings

_CREATE = """
    CREATE TABLE IF NOT EXISTS qacgen_ledger (lake text, launch text, balance text NOT NULL, PRIMARY KEY (lake, launch))
"""
# The update changes nothing, but locks and returns a row that is already there.
_TAKE = """
    BEGIN ISOLATION LEVEL READ COMMITTED;
    INSERT INTO qacgen_ledger VALUES (%s, %s, %s)
    ON CONFLICT (lake, launch) DO UPDATE SET balance = qacgen_ledger.balance RETURNING balance
"""
_PUT = "UPDATE qacgen_ledger SET balance = %s WHERE lake = %s AND launch = %s; COMMIT"
_READ = "SELECT balance FROM qacgen_ledger WHERE lake = %s AND launch = coalesce(%s, launch)"


class PostgresLedger:
    def __init__(self, lake: str, launch_id: str, budget: BudgetSettings) -> None:
        self._key = (lake, launch_id)
        self._budget = budget

    def reserve(self, worst_usd: float) -> None:
        self._update(lambda balance: balance.reserved(worst_usd, self._budget))

    def settle(self, used: Usage, released_usd: float) -> None:
        self._update(lambda balance: balance.settled(used, released_usd))

    def total(self) -> Usage:
        return recorded_usage(*self._key)

    def _update(self, change: Callable[[Balance], Balance]) -> None:
        with session() as cursor:
            cursor.execute(_PUT, (change(self._take(cursor)).to_json(), *self._key))

    def _take(self, cursor: Any) -> Balance:
        row = (*self._key, Balance().to_json())
        try:
            cursor.execute(_TAKE, row)
        except UndefinedTable:
            cursor.execute("ROLLBACK")
            # Of two sessions that create a table at once, one fails despite IF NOT EXISTS.
            with advisory_lock("qacgen_ledger", wait=True):
                cursor.execute(_CREATE)
            cursor.execute(_TAKE, row)
        return Balance.from_json(cursor.fetchone()[0])


def recorded_usage(lake: str, launch_id: str | None = None) -> Usage:
    """Of one launch, or of all. It writes nothing."""
    with session() as cursor:
        try:
            cursor.execute(_READ, (lake, launch_id))
        except UndefinedTable:
            return Usage()
        return sum((Balance.from_json(balance).usage for (balance,) in cursor), Usage())
