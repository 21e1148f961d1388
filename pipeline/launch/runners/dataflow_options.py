"""Check the options of a Dataflow job and complete them.

Beam accepts much that only the service would refuse.
"""

import argparse
import difflib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from apache_beam.options.pipeline_options import PipelineOptions

from pipeline.launch.errors import WrongCall
from pipeline.launch.options import PATH_FLAGS

IMAGE_PYTHON, IMAGE_BEAM = "3.11", "2.78.0"  # as in the Dockerfile
_GPU_DISK_GB = 50


@dataclass(frozen=True, slots=True)
class Gpu:
    machine_type: str
    machine_types: tuple[str, ...]  # that have one of it, and no more


GPUS = {
    "nvidia-l4": Gpu("g2-standard-8", tuple(f"g2-standard-{size}" for size in (4, 8, 12, 16, 32))),
    "nvidia-tesla-a100": Gpu("a2-highgpu-1g", ("a2-highgpu-1g",)),
    "nvidia-a100-80gb": Gpu("a2-ultragpu-1g", ("a2-ultragpu-1g",)),
}


def dataflow_flags(options: argparse.Namespace) -> list[str]:
    """The user's flags for Beam, after ours, which they override.

    All that is wrong with them is named at once.
    """
    given = PipelineOptions(options.beam_flags).get_all_options()
    if problems := [*_missing(given), *_misplaced(options, given), *_gpu_problems(options, given)]:
        raise WrongCall(
            "Dataflow cannot run this job:\n" + "\n".join(f"  - {problem}" for problem in problems)
        )
    # There is a process for each vCPU. More threads would each hold a unit and gain nothing.
    flags = ["--number_of_worker_harness_threads=1"]
    if given["sdk_container_image"]:
        flags.append("--sdk_location=container")
    if options.worker_gpu:
        accelerator = (
            f"worker_accelerator=type:{options.worker_gpu};count:1;install-nvidia-driver:latest"
        )
        if "no_use_multiple_sdk_containers" not in (given["experiments"] or ()):
            accelerator += ";use_nvidia_mps"  # lets those processes share the GPU
        flags.append(f"--dataflow_service_options={accelerator}")
        flags += [
            f"--machine_type={GPUS[options.worker_gpu].machine_type}",
            f"--disk_size_gb={_GPU_DISK_GB}",
        ]
    flags += options.beam_flags
    if given["setup_file"]:  # Beam changes to its folder, which a bare name does not have
        flags.append(f"--setup_file={Path(given['setup_file']).resolve()}")
    return flags


def version_warning(image: str | None) -> str | None:
    """An image cannot be looked into from here, so it is taken to be the Dockerfile's."""
    python, beam = "{}.{}".format(*sys.version_info), version("apache-beam")
    if not image or (python, beam) == (IMAGE_PYTHON, IMAGE_BEAM):
        return None
    return (
        f"This launcher has Python {python} and Beam {beam}, and the Dockerfile has Python "
        f"{IMAGE_PYTHON} and Beam {IMAGE_BEAM}. The workers will not start unless {image} was "
        "built with the launcher's."
    )


def _missing(given: dict[str, Any]) -> Iterator[str]:
    for flag in ("project", "region", "temp_location"):
        if not given[flag]:
            yield f"--{flag} is missing"
    if not (given["sdk_container_image"] or given["setup_file"] or given["extra_packages"]):
        yield "the workers need Ampersand: give --sdk_container_image, or --setup_file=setup.py"
    if given["setup_file"] and not Path(given["setup_file"]).is_file():
        yield f"--setup_file {given['setup_file']} does not exist"
    if given["streaming"]:
        yield "--streaming does not suit a batch job"


def _misplaced(options: argparse.Namespace, given: dict[str, Any]) -> Iterator[str]:
    endpoint = urlparse(given["dataflow_endpoint"] or "")
    if endpoint.hostname == "localhost":  # Beam, too, then allows local folders
        return
    places = {flag: getattr(options, flag) for flag in PATH_FLAGS}
    places |= {flag: given[flag] for flag in ("temp_location", "staging_location")}
    for flag, value in places.items():
        for path in value if isinstance(value, list) else [value]:
            if path and not path.startswith("gs://"):
                yield f"--{flag} {path} is not a gs:// path, so the workers cannot reach it"


def _gpu_problems(options: argparse.Namespace, given: dict[str, Any]) -> Iterator[str]:
    extras = [
        *(given["dataflow_service_options"] or ()),
        *(given["experiments"] or ()),
        *given["resource_hints"],
    ]
    own_accelerator = any("accelerator" in extra for extra in extras)
    name = options.worker_gpu
    if not name:
        if options.device == "cuda" and not own_accelerator:
            yield "--device=cuda needs workers with a GPU: add --worker_gpu=nvidia-l4"
        return
    if name not in GPUS:
        nearest = "".join(
            f" (did you mean {near}?)" for near in difflib.get_close_matches(name, GPUS, 1, 0.3)
        )
        yield f"--worker_gpu {name} is not one of {', '.join(GPUS)}{nearest}"
    elif given["machine_type"] and given["machine_type"] not in GPUS[name].machine_types:
        yield (
            f"--machine_type {given['machine_type']} cannot have an {name}, or has several, "
            f"which processes cannot share; try {', '.join(GPUS[name].machine_types)}"
        )
    if "enable_prime" in extras:
        yield "--worker_gpu does not suit Dataflow Prime, which takes no machine type and no MPS"
    if not given["sdk_container_image"]:
        yield "--worker_gpu needs --sdk_container_image, built from the Dockerfile"
    if given["disk_size_gb"] is not None and given["disk_size_gb"] < _GPU_DISK_GB:
        yield (
            f"--disk_size_gb {given['disk_size_gb']} is too small for a GPU image; "
            f"give {_GPU_DISK_GB} or more"
        )
    if options.device == "cpu":
        yield "--device=cpu would leave the GPU of --worker_gpu idle"
    if own_accelerator:
        yield "--worker_gpu and another flag both set the accelerator; give one"
