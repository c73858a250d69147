//! Turn metarules into SimCity 4 RUL2 code, and check RUL2 for conflicts.
