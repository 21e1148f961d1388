"""Score a model's exact spans and types on labelled data: by type, by level and when nested."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec

from pipeline.console import complain, say


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m pipeline.evaluate", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add("--model", metavar="DIR", help="a model folder (default: the shipped model)")
    add("--data", metavar="FILE", required=True, help="JSON Lines or CoNLL columns")
    add(
        "--nesting",
        choices=("on", "off"),
        help="decode with or without the nesting constraints (default: as trained)",
    )
    add("--heat_map", metavar="IMAGE", help="draw which chunks each level, prefix and type uses")
    add(
        "--reliability",
        metavar="IMAGE",
        help="draw confidence against the share of mentions that is right",
    )
    add("--device", choices=("auto", "cpu", "cuda"), default="auto")
    options = parser.parse_args(argv)
    if (options.heat_map or options.reliability) and not find_spec("matplotlib"):
        parser.error("drawing needs the plot extra: pip install '.[plot]'")
    try:
        _evaluate(options)
    except (ValueError, OSError) as error:
        complain(f"error: {error}")
        return 2
    return 0


def _evaluate(options: argparse.Namespace) -> None:
    from models.entities.tagger import Tagger
    from models.entities.training import plots
    from models.entities.training.calibration import calibration_error, reliability
    from pipeline.training.corpus import Corpus

    tagger = Tagger.load(options.model, options.device)
    config = tagger.network.config
    if options.nesting:
        tagger.network.crf.config = replace(config, nesting=options.nesting == "on")
    corpus = Corpus.read(options.data, config)
    found = corpus.predict(tagger)

    scores = corpus.score(found, config)
    width = max(map(len, scores))
    say(f"{'':{width}}  precision  recall      F1  mentions")
    for group, score in scores.items():
        say(
            f"{group:{width}}  {score.precision:9.2f}  {score.recall:6.2f}  "
            f"{score.f1:6.2f}  {score.mentions:8}"
        )
    judged = corpus.judged(found)
    bins = reliability([entity.confidence for entity, _ in judged], [right for _, right in judged])
    say(f"Expected calibration error: {calibration_error(bins):.3f}")
    given = {span.type for example in corpus.examples for span in example.spans}
    if unknown := given - set(config.types):
        say(
            "The model does not have these types, so they count as misses: "
            f"{', '.join(sorted(unknown))}"
        )

    if options.heat_map:
        passages = [passage for own in corpus.passages for passage in own]
        plots.draw_chunks(tagger, passages, options.heat_map)
    if options.reliability:
        plots.draw_reliability(bins, options.reliability)


if __name__ == "__main__":
    sys.exit(main())
