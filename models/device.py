"""Where the model runs."""

import os
import re
import shutil

import torch

# On a CPU, torch would keep the kernels for 1,024 shapes of batch, in some 300 MB. Few come again.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "32")


def pick_device(name: str) -> torch.device:
    """Turn "auto", "cpu" or "cuda" into a device. "cuda" never falls back to the CPU."""
    if name not in ("auto", "cpu", "cuda"):
        raise ValueError(f"the device is {name!r}, but must be auto, cpu or cuda")
    if name == "cpu":
        return torch.device("cpu")
    if (cause := _why_no_gpu()) and name == "cuda":
        raise ValueError(f"--device=cuda needs a GPU, but {cause}")
    return torch.device("cpu" if cause else "cuda")


def name_of(device: torch.device) -> str:
    """For the user. Beside a GPU that cannot be used, it says why not."""
    if device.type == "cuda":
        return f"GPU ({torch.cuda.get_device_name(device)})"
    if shutil.which("nvidia-smi") and (cause := _why_no_gpu()):
        return f"CPU, since {cause}"
    return "CPU"


def _why_no_gpu() -> str | None:
    if not torch.cuda.is_available():
        if torch.version.cuda:
            return "torch finds no GPU"
        return f"torch {torch.__version__} was built without CUDA"
    major, minor = torch.cuda.get_device_capability()
    built_for = [int(number) for number in re.findall(r"sm_(\d+)", str(torch.cuda.get_arch_list()))]
    if built_for and 10 * major + minor < min(built_for):
        return (
            f"this torch, for CUDA {torch.version.cuda}, is too new for the "
            f"{torch.cuda.get_device_name()}; install its build for CUDA 12.6"
        )
    return None


def has_bfloat16(device: torch.device) -> bool:
    """Whether it has instructions for that type. Without them, float32 is the faster."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
