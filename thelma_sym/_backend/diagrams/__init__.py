"""Binary decision diagrams, on the oxidd package, for functions too wide for a table."""
