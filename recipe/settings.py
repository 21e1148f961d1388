"""The settings of the models that the recipe trains."""

from pathlib import Path

from models.entities.config import read_settings

STUDENT = read_settings("shipped")
TEACHER = read_settings(str(Path(__file__).with_name("teacher.toml")))
FOLD = read_settings(str(Path(__file__).with_name("fold.toml")))
