"""The entity model: a network under the chunk CRF, what it reads, its folder and its training."""
