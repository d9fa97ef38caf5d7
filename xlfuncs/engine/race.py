"""ICM for any field, as an integral over the time of a race.

Each player has an exponential clock whose rate is the stack, and the clocks ring in finishing
order. At time t the number rung has the generating function G(z) = product of (1 + p (z - 1)),
with p = 1 - exp(-stack * t). Dividing by a player's own factor leaves the number of others who
are ahead. G is evaluated at roots of unity, so a Fourier transform gives the places.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Complexes, Floats
from xlfuncs.engine.factors import Factors, factors_of
from xlfuncs.engine.field import Field
from xlfuncs.engine.panels import LOG_ASLEEP, LOG_RUNG, Panel, panels

# Frequencies at which G is below exp(-this) are left out.
_NEGLIGIBLE = 38.0
# Chances of having rung, or of not having rung, count as small while chance * |step| is below this.
_SMALL = 0.5


class _Group(NamedTuple):
    """The points whose factors have the same form."""

    points: slice
    factors: Factors
    density: Floats  # (times, points): the chance of ringing at each time
    counts_down: bool


class Window:
    """The numbers of clocks that can have rung within one panel: `size` of them from `first`.

    `most` is the largest that is of interest.
    """

    def __init__(self, field: Field, panel: Panel, most: int) -> None:
        self._field, self._panel = field, panel
        start, end = panel.start, panel.end
        reach = 8 * math.sqrt(max(start.variance, end.variance)) + 12
        self.first = max(0, int(start.mean - reach))
        last = min(most, int(end.mean + reach))
        # An odd size keeps z from -1, where a factor can be 0.
        self.size = max(3, (last - self.first + 1) | 1)
        angles = 2 * np.pi / self.size * np.arange(self.size // 2 + 1)
        steps = -2 * np.sin(angles / 2) ** 2 + 1j * np.sin(angles)
        # The player who is left out takes up to 1/4 of the variance along.
        variance = min(start.variance, end.variance) - 0.25
        self._steps = steps[-steps.real * variance < _NEGLIGIBLE]
        self.frequencies = len(self._steps)
        # Where G is small, its factors need fewer correct digits.
        variance = max(variance, 0)
        self._precision = _NEGLIGIBLE + math.log1p(variance) + self._steps.real * variance

    def _spectrum(self) -> tuple[Complexes, list[_Group]]:
        """G at each time and frequency, counted from `first`, and its factors."""
        field, (log_times, time_weights, _, _), steps = self._field, self._panel, self._steps
        small = min(_SMALL / abs(steps[-1]), 0.5)
        logs = field.log_stacks
        awake = int(logs.searchsorted(LOG_ASLEEP - log_times[-1]))
        middle = int(logs.searchsorted(math.log(-math.log1p(-small)) - log_times[-1]))
        # Clocks that have nearly all rung count down from their number, which must be exact.
        late, late_players = field.whole_bands_from(math.log(-math.log(small)) - log_times[0])
        rung = max(late, int(logs.searchsorted(LOG_RUNG - log_times[0])))

        turns = np.arange(self.frequencies) * (late_players - self.first) % self.size
        log_spectrum = 2j * np.pi / self.size * turns
        groups = []
        for group, points in enumerate(map(slice, (awake, middle, late), (middle, late, rung))):
            if points.start >= points.stop:
                continue
            x = np.exp(log_times[:, None] + logs[points])
            waiting = np.exp(-x)
            if group == 2:
                factors = factors_of(waiting, steps.conj(), self._precision, small=True)
            else:
                factors = factors_of(-np.expm1(-x), steps, self._precision, small=group == 0)
            log_spectrum = log_spectrum + factors.log_product(field.weights[points])
            groups.append(_Group(points, factors, time_weights[:, None] * x * waiting, group == 2))
        return np.exp(log_spectrum), groups

    def _parts(self) -> Iterator[tuple[_Group, Complexes]]:
        """Each group, with the G out of which its own factors are to be divided."""
        spectrum, groups = self._spectrum()
        for group in groups:
            yield group, spectrum * (1 + self._steps.conj()) if group.counts_down else spectrum

    def spectra(self) -> Complexes:
        """Each point's chances of the window's places, Fourier-transformed."""
        result = np.zeros((len(self._field.weights), self.frequencies), complex)
        for group, spectrum in self._parts():
            result[group.points] = group.factors.integrate(group.density, spectrum)
        return result

    def values(self, prizes: Floats) -> Floats:
        """Each point's expected prize within the window. `prizes` start at its `first`."""
        result, readout = np.zeros(len(self._field.weights)), self.readout(prizes)
        for group, spectrum in self._parts():
            result[group.points] = group.factors.total(group.density, spectrum * readout)
        return result

    def readout(self, prizes: Floats) -> Complexes:
        """What turns a spectrum into an expected prize. `prizes` start at the window's `first`."""
        readout = np.fft.rfft(prizes, self.size, axis=0)[: self.frequencies] * 2 / self.size
        readout[0] /= 2
        return readout

    def expected(self, prizes: Floats) -> Floats:
        """(times, ladders): the prize of the place that follows all the clocks that have rung."""
        spectrum = np.broadcast_to(
            self._spectrum()[0], (len(self._panel.weights), self.frequencies)
        )
        return (spectrum @ self.readout(prizes)).real


def _windows(field: Field, places: int) -> Iterator[Window]:
    for panel in panels(field.log_stacks, field.weights):
        window = Window(field, panel, most=field.players - 1)
        if window.first >= places or field.log_stacks[0] + panel.log_times[0] > LOG_RUNG:
            return
        yield window


def values(stacks: Floats, prizes: Floats) -> Floats:
    """The expected prize of each positive stack."""
    field = Field(stacks)
    total = np.zeros(len(field.weights))
    for window in _windows(field, len(prizes)):
        in_reach = prizes[window.first : window.first + window.size]
        if in_reach.any():
            total += window.values(in_reach)
    return np.maximum(field.to_players(total), 0)


def place_probabilities(stacks: Floats, places: int, player: int | None = None) -> Floats:
    """The chances of the first `places` places: a row for every player, or for one."""
    field = Field(stacks)
    mix = None if player is None else field.mix_of(player)[None, :]
    total = np.zeros((len(field.weights) if mix is None else 1, places))
    for window in _windows(field, places):
        spectra = window.spectra()
        chances = np.fft.irfft((spectra if mix is None else mix @ spectra).conj(), window.size)
        total[:, window.first : window.first + window.size] += chances[:, : places - window.first]
    return np.clip(field.to_players(total) if mix is None else total, 0, 1)
