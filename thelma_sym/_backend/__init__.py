"""Plain data: packed tables, exact numbers, formulas, diagrams and linear programs. Nothing here is public."""
