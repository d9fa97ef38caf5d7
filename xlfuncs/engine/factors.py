"""The factors 1 + chance * step of the race's generating function, multiplied and divided out.

Chances have the axes (times, points), and rise or fall along both. There is a step, z - 1, for
each frequency.
"""

import math

import numpy as np

from xlfuncs.engine.arrays import Complexes, Floats

# Past this, a power series needs so many terms that the exact factors are quicker.
_MAX_RADIUS = 0.75


def _powers(base: Floats, count: int) -> Floats:
    """base ** 0 to base ** count along a new first axis, by doubling."""
    table = np.empty((count + 1, *base.shape))
    table[0], table[1], done = 1, base, 1
    while done < count:
        more = min(done, count - done)
        np.multiply(table[1 : more + 1], table[done], out=table[done + 1 : done + more + 1])
        done += more
    return table


def _log_factors(chances: Floats | float, steps: Complexes) -> Complexes:
    """log(1 + chance * step), with its digits kept for a small step."""
    log_sizes = 0.5 * np.log1p(2 * chances * (1 - chances) * steps.real)
    return log_sizes + 1j * np.arctan2(chances * steps.imag, 1 + chances * steps.real)


class _ExactFactors:
    def __init__(self, chances: Floats, steps: Complexes) -> None:
        self._chances, self._steps = chances.T[:, :, None], steps
        self._factors = np.empty((*chances.T.shape, len(steps)), complex)
        np.multiply(self._chances, steps.view(np.float64), out=self._factors.view(np.float64))
        self._factors += 1

    def log_product(self, weights: Floats) -> Complexes:
        """A logarithm of the product over the points of factor ** weight: (times, frequencies)."""
        # Multiplying is many times quicker than adding logarithms, which only weights need.
        alone = weights == 1
        product = (self._factors if alone.all() else self._factors[alone]).prod(axis=0)
        result: Complexes = np.log(np.maximum(abs(product), 1e-300)) + 1j * np.angle(product)
        if not alone.all():
            logs = _log_factors(self._chances[~alone], self._steps)
            result += np.einsum("p,ptf->tf", weights[~alone], logs)
        return result

    def integrate(self, density: Floats, spectrum: Complexes) -> Complexes:
        """(points, frequencies): the sum of density * spectrum / factor over time."""
        others = np.reciprocal(self._factors)
        others *= spectrum
        return (density.T[:, None, :] @ others.view(np.float64))[:, 0].view(np.complex128)

    def total(self, density: Floats, spectrum: Complexes) -> Floats:
        """The real part of that, summed over the frequencies too."""
        summed: Floats = self.integrate(density, spectrum).real.sum(axis=1)
        return summed


class _SeriesFactors:
    """The same as a power series in chance - centre, which separates points from frequencies.

    A factor is (1 + centre * step) * (1 - (chance - centre) * ratio).
    """

    def __init__(self, chances: Floats, steps: Complexes, centre: float, terms: int) -> None:
        self._centre, self._steps, self._base = centre, steps, 1 + centre * steps
        self._offsets = _powers(chances - centre, terms)
        self._ratios = np.vander(-steps / self._base, terms + 1, increasing=True).T.copy()

    def log_product(self, weights: Floats) -> Complexes:
        moments = (self._offsets[1:] @ weights).T / np.arange(1, len(self._ratios))
        series = (moments @ self._ratios[1:].view(np.float64)).view(np.complex128)
        if not self._centre:
            return -series
        return float(weights.sum()) * _log_factors(self._centre, self._steps) - series

    def integrate(self, density: Floats, spectrum: Complexes) -> Complexes:
        terms = self._ratios[:, None, :] * (spectrum / self._base)
        flat_terms = terms.reshape(-1, len(self._steps)).view(np.float64)
        weighted = (self._offsets * density).reshape(len(flat_terms), -1)
        return (weighted.T @ flat_terms).view(np.complex128)

    def total(self, density: Floats, spectrum: Complexes) -> Floats:
        terms = (spectrum / self._base) @ self._ratios.T
        at_each_time = terms.real.copy()[:, None, :] @ self._offsets.swapaxes(0, 1)
        summed: Floats = np.einsum("tp,tp->p", density, at_each_time[:, 0])
        return summed


Factors = _ExactFactors | _SeriesFactors


def factors_of(chances: Floats, steps: Complexes, precision: Floats, *, small: bool) -> Factors:
    """The quicker form that is right to exp(-precision) at each frequency."""
    low, high = sorted((float(chances[0, 0]), float(chances[-1, -1])))
    # A crowd of tiny chances would lose its digits to any centre but 0.
    centre = 0.0 if small else (low + high) / 2
    radii = max(high - centre, 1e-17) * abs(steps[1:] / (1 + centre * steps[1:]))
    if radii[-1] > _MAX_RADIUS:
        return _ExactFactors(chances, steps)
    terms = math.ceil((precision[1:] / -np.log(radii)).max())
    return _SeriesFactors(chances, steps, centre, terms)
