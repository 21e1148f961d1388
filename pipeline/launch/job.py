"""What the workers are told, and the checks on it that come before any work."""

import argparse
import datetime
import secrets
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from gazetteers import files
from models.conjunctions.stored import SHIPPED as SHIPPED_CLASSIFIER
from models.entities.folder import ModelError, check_model
from models.facts.model import SHIPPED as SHIPPED_FACTS
from pipeline.launch.errors import WrongCall
from pipeline.launch.options import DATAFLOW, DIRECT, MODELS, PATH_FLAGS, READING, TAGGING
from transforms.extract.settings import ExtractSettings
from transforms.resources import Resources, shared_toolkit
from transforms.store.state import RULES_VERSION, Signature
from transforms.store.units import Run

_LOADED_AS = {
    "register": "register",
    "gazetteers": "gazetteers",
    "conjunction_model": "classifier",
    "facts_model": "facts_model",
    "metadata": "metadata",
}


@dataclass(frozen=True, slots=True)
class Job:
    run: Run
    extraction: ExtractSettings
    resources: Resources | None  # None stops after extraction


def make_job(options: argparse.Namespace) -> Job:
    """The job that the options ask for. Whatever would make every worker fail is refused here."""
    if options.worker_gpu and options.runner != DATAFLOW:
        raise WrongCall(
            f"--worker_gpu needs --runner={DATAFLOW}; on this machine, use --device=cuda"
        )
    now = datetime.datetime.now(datetime.UTC)
    run_id = f"{now:%Y%m%dT%H%M%S}Z-{secrets.token_hex(2)}"
    run = Run(files.absolute(options.output), run_id, None, detached=options.runner == DATAFLOW)
    try:
        extraction = ExtractSettings(**{flag: getattr(options, flag) for flag in READING})
        if options.stop_after:
            tagging = (*TAGGING, "corrections", "worker_gpu")
            if idle := [f"--{flag}" for flag in tagging if getattr(options, flag)]:
                raise WrongCall(
                    "--stop_after=extract tags nothing, "
                    f"so give {', '.join(idle)} to the second job"
                )
            return Job(run, extraction, None)
        resources = _resources(options)
        model_id = check_model(resources.model).model_id
        _try_loading(resources, here=options.runner == DIRECT)
    except (ValueError, ModelError, FileNotFoundError, PermissionError) as error:
        raise WrongCall(str(error)) from error
    return Job(replace(run, model_id=model_id), extraction, resources)


def signature(job: Job) -> Signature | None:
    resources = job.resources
    if resources is None or job.run.model_id is None:
        return None
    return Signature(
        model=job.run.model_id,
        conjunction_model=_checksum(resources.conjunction_model or str(SHIPPED_CLASSIFIER)),
        facts_model=_checksum(resources.facts_model or str(SHIPPED_FACTS)),
        min_confidence=resources.min_confidence,
        rules=RULES_VERSION,
        shipped=[flag for flag in MODELS if not getattr(resources, flag)],
    )


def portable(options: argparse.Namespace, flag: str) -> Any:
    """A flag's value with absolute paths: later runs and workers have other working folders."""
    value = getattr(options, flag)
    if flag not in PATH_FLAGS or not value:
        return value
    return list(map(files.absolute, value)) if isinstance(value, list) else files.absolute(value)


def _checksum(folder: str) -> str:
    digest = sha256()
    for name in sorted(files.sizes(folder)):
        if name.endswith(".safetensors"):
            digest.update(files.read_bytes(f"{folder}/{name}"))
    return digest.hexdigest()[:16]


def _resources(options: argparse.Namespace) -> Resources:
    # Never a quiet fall back to the CPU beside a rented GPU
    device = "cuda" if options.worker_gpu else options.device
    return Resources(device=device, **{flag: portable(options, flag) for flag in TAGGING})


def _try_loading(resources: Resources, *, here: bool) -> None:
    kit = shared_toolkit(resources)
    for flag, part in _LOADED_AS.items():
        if getattr(resources, flag):
            getattr(kit, part)
    if here and resources.device == "cuda":
        from models.device import pick_device  # imports torch

        pick_device("cuda")
