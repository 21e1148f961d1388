"""How the shipped facts model is made. docs/facts.md has the commands."""
