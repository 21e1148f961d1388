"""The verdict, on made-up measurements. Nothing here is timed."""

import pytest

from benchmarks.measure import Measured
from benchmarks.scaling import COPIES, MOST_MEMORY, Growth

START_UP, WARM_UP = 8.0, 20.0


def growth(resolve, memory=lambda copies: 600):
    """Of a job whose model takes 2 seconds a copy once warm, beside one more stage."""
    runs = []
    for copies in COPIES:
        model, other = WARM_UP + 2 * copies, resolve(copies)
        printed = f"Stages        recognise {model:.2f} s, resolve {other:.2f} s\n"
        runs.append(Measured(START_UP + model + other, memory(copies), 0, printed))
    return Growth.of(runs)


def faulted(measured):
    return [fault.partition(" grew")[0] for fault in measured.faults(MOST_MEMORY)]


def test_linear_work_grows_ten_times_whatever_start_up_and_warm_up_take():
    measured = growth(lambda copies: 0.5 + 0.1 * copies)
    assert measured.work == pytest.approx(10)
    assert faulted(measured) == []


def test_a_quadratic_stage_fails_though_the_whole_run_takes_only_seven_times_as_long():
    assert faulted(growth(lambda copies: 0.1 * copies**2)) == ["the work", "resolve"]


def test_a_quadratic_stage_fails_even_if_it_is_too_cheap_to_show_in_the_sum():
    assert faulted(growth(lambda copies: 0.002 * copies**2)) == ["resolve"]


def test_noise_in_a_stage_that_takes_almost_no_time_does_not_fail():
    seconds = dict(zip(COPIES, (0.01, 0.0, 0.3), strict=True))
    assert faulted(growth(seconds.get)) == []


def test_memory_that_grows_with_the_input_fails():
    measured = growth(lambda copies: 0, memory=lambda copies: 600 + 10 * copies)
    assert faulted(measured) == ["peak memory"]
