"""What is read from a document's final entities: its header and its positions."""
