import subprocess
import sys
from dataclasses import fields

import pytest
import torch

from pipeline import cli, run
from pipeline.launch.job import make_job
from pipeline.launch.options import parse
from tests.pipeline.jobs import ROOT, call, write_texts
from transforms.extract.settings import ExtractSettings


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--retry-failed", "did you mean --retry_failed?"),
        ("--min_confidenc=0.5", "did you mean --min_confidence?"),
        ("--temp_locaton gs://b/t", "did you mean --temp_location?"),
        ("--overwrite stray", "Unexpected argument 'stray'"),
        ("--min_confidence=50", "from 0 to 1"),
        ("--min_confidence=nan", "from 0 to 1"),
        ("--max_pages=0", "--max_pages must be above 0"),
        ("--encoding=klingon", "--encoding"),
        ("--model=nowhere", "nowhere"),
        ("--register=nowhere.csv", "nowhere.csv"),
        ("--metadata=nowhere.csv", "nowhere.csv"),
        ("--gazetteers=nowhere", "nowhere"),
        ("--conjunction_model=nowhere", "not a conjunction classifier"),
        ("--reprocess --overwrite", "contradict"),
        ("--stop_after=extract --register=list.csv", "give --register to the second job"),
        ("--worker_gpu=nvidia-l4", "needs --runner=DataflowRunner"),
        ("--dry_run=true", "need --runner=DataflowRunner"),
        ("--dask_client_address=127.0.0.1:1", "need --runner=DaskRunner"),
        ("--runner=DaskRunner", "needs --dask_client_address"),
        pytest.param(
            "--device=cuda",
            "needs a GPU",
            marks=pytest.mark.skipif(torch.cuda.is_available(), reason="GPU"),
        ),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_written(source, out, capsys, flags, message):
    assert call(write_texts(source, a="Corvane"), out, *flags.split()) == 2
    assert message in capsys.readouterr().err
    assert not out.exists()


def test_a_mistyped_required_flag_gets_the_suggestion(capsys):
    assert run.main(["--inptu", "a", "--output", "b"]) == 2
    assert "did you mean --input?" in capsys.readouterr().err


def test_a_mistyped_runner_gets_the_nearest(capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(["--runner=DirctRunner"])
    assert "did you mean DirectRunner?" in capsys.readouterr().err


def test_beams_flags_pass_through():
    options = parse(
        ["--input", "a", "b", "--input=c", "--output=o", "--runner=direct", "--job_name", "daily"]
    )
    assert (options.input, options.runner, options.beam_flags) == (
        ["a", "b", "c"],
        "DirectRunner",
        ["--job_name", "daily"],
    )


def test_every_extraction_setting_is_a_flag():
    limits = [
        setting.name for setting in fields(ExtractSettings) if setting.name.startswith("max_")
    ]
    job = make_job(
        parse(["--input=a", "--output=o", "--ocr=off", *(f"--{limit}=777" for limit in limits)])
    )
    assert job.extraction == ExtractSettings(ocr="off", **dict.fromkeys(limits, 777))


def test_help_imports_nothing_slow():
    script = (
        "import sys; from pipeline import cli\n"
        "try: cli.main(['run', '--help'])\n"
        "except SystemExit: print(sorted({'apache_beam', 'torch', 'pyarrow'} & sys.modules.keys()))"
    )
    shown = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert "--retry_failed" in shown
    assert shown.endswith("[]\n")


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_the_script_reaches_every_command(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert command in capsys.readouterr().out
