"""Where the graph runs: on this machine's cores, on a cluster, or on Dataflow."""

import argparse
from typing import TYPE_CHECKING

from pipeline.launch.options import DATAFLOW, DIRECT

if TYPE_CHECKING:
    from pipeline.launch.runners.base import Runner


def choose_runner(options: argparse.Namespace) -> "Runner":
    """The runner, with its options checked.

    For a local run the launcher never imports Beam or torch.
    """
    if options.runner == DIRECT:
        from pipeline.launch.runners.direct import Direct

        return Direct(options)
    if options.runner == DATAFLOW:
        from pipeline.launch.runners.dataflow import Dataflow

        return Dataflow(options)
    from pipeline.launch.runners.cluster import Cluster

    return Cluster(options)
