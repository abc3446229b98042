"""The census of one start by the readable route, which the census's kernels must agree with."""

from radius2_qt.analysis.objects.counting import PlaneRunner, judge


def objects_from(cells, rule):
    runner = PlaneRunner(rule)
    return judge(runner, runner.start_from(cells))
