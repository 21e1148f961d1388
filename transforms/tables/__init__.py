"""The output tables: their Arrow schemas, their rows, and the folder that holds them."""
