"""An output as an analyst asks about it: the views that the query command and the report share."""
