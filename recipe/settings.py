"""The settings of the models that the recipe trains."""

from pathlib import Path

from models.entities.config import read_settings

TEACHER, STUDENT, FOLD = (
    read_settings(str(Path(__file__).with_name(f"{name}.toml")))
    for name in ("teacher", "student", "fold")
)
