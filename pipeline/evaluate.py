"""Score a tagger's exact spans and types on labelled data, or the facts that are read from them."""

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
    labelled = parser.add_mutually_exclusive_group(required=True).add_argument
    labelled("--data", metavar="FILE", help="labelled entities, as JSON Lines or CoNLL columns")
    labelled("--facts", metavar="FILE", help="labelled positions and relations, as JSON Lines")
    add("--facts_model", metavar="DIR", help="with --facts (default: the shipped one)")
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
    if options.facts and (options.nesting or options.heat_map or options.reliability):
        parser.error("--nesting, --heat_map and --reliability go with --data")
    try:
        (_evaluate_facts if options.facts else _evaluate)(options)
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


def _evaluate_facts(options: argparse.Namespace) -> None:
    from pipeline.training.facts.scores import GROUPS, calibration_error_of
    from pipeline.training.facts.training import evaluate_facts
    from transforms.resources import Resources, Toolkit

    kit = Toolkit(
        Resources(model=options.model, device=options.device, facts_model=options.facts_model)
    )
    tallies = evaluate_facts(options.facts, kit.facts_model, kit)
    say(f"{'':15}  precision  recall      F1  labelled")
    for group in (group for group in GROUPS if group in tallies):
        own = tallies[group]
        say(f"{group:15}  {own.precision:9.2f}  {own.recall:6.2f}  {own.f1:6.2f}  {own.labelled:8}")
    say(f"Expected calibration error: {calibration_error_of(tallies):.3f}")


if __name__ == "__main__":
    sys.exit(main())
