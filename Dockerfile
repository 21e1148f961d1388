# A Dataflow worker with Ampersand, its model and Tesseract inside. docs/dataflow.md builds and uses it.
#   GPU workers: docker build .
#   CPU workers: docker build --build-arg TORCH_BACKEND=cpu .
# The launcher must have the same minor version of Python, and the same Beam.
ARG BEAM_VERSION=2.78.0
FROM apache/beam_python3.11_sdk:${BEAM_VERSION} AS beam

FROM python:3.11.13-slim-bookworm

# Triton compiles its kernels' launchers with gcc. Debian withdraws old versions, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev tesseract-ocr tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/*

# torch's wheels bring the CUDA libraries. Dataflow mounts the driver, which must be no older than they are.
ARG TORCH_BACKEND=cu126
ENV UV_SYSTEM_PYTHON=1 UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 UV_TORCH_BACKEND=${TORCH_BACKEND}
WORKDIR /opt/ampersand
COPY constraints.txt ./
RUN pip install --no-cache-dir uv==0.13.15 \
    && uv pip install --requirement constraints.txt

COPY . source/
RUN uv pip install --constraint constraints.txt "./source[gcp]" \
    && rm -rf source \
    && python -c "import pipeline.graph, models.entities.folder; print(models.entities.folder.check_model(None).model_id)"

ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64 \
    PATH=${PATH}:/usr/local/nvidia/bin \
    OMP_NUM_THREADS=1 \
    OPENBLAS_NUM_THREADS=1 \
    RUN_PYTHON_SDK_IN_DEFAULT_ENVIRONMENT=1
COPY --from=beam /opt/apache/beam /opt/apache/beam
ENTRYPOINT ["/opt/apache/beam/boot"]
