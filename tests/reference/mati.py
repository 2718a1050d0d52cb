"""Ψ, depth and the hybrid gate (Eq. 15-17)."""

from reference.log import jaccard, mean, ranking, scaled


def psi(profiles, user, place):
    return jaccard(set(profiles.user[user]), set(profiles.place[place]))


def depth(profiles, user, base_score, probability):
    return mean(base_score * probability[slab] for slab in profiles.user[user])


def mean_psi(base, psis):
    """What the gate reads: the mean Ψ of the base's top ten."""
    return mean(psis[place] for place in ranking(base)[:10])


def mati(base, psis, depths, phi, psi_range):
    if not psi_range or not psi_range[0] <= mean_psi(base, psis) <= psi_range[1]:
        return base
    top = ranking(base)[:100]
    psis, depths = (scaled({place: part[place] for place in top}) for part in (psis, depths))
    return {place: phi * psis[place] + (1 - phi) * depths[place] for place in top}
