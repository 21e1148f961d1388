"""Where the model runs."""

import torch


def pick_device(name: str) -> torch.device:
    """Turn "auto", "cpu" or "cuda" into a device. "cuda" never falls back to the CPU."""
    if name not in ("auto", "cpu", "cuda"):
        raise ValueError(f"the device is {name!r}, but must be auto, cpu or cuda")
    if name != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if name == "cuda":
        if torch.version.cuda:
            cause = "torch finds no GPU"
        else:
            cause = f"torch {torch.__version__} was built without CUDA"
        raise ValueError(f"--device=cuda needs a GPU, but {cause}")
    return torch.device("cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether it has instructions for that type. Without them, float32 is the faster."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
