"""The stages that turn a catalogue's check-ins into the tables that scoring reads.

The same stages build the served model and every validation or evaluation copy.
"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from mati_db.model import em
from mati_db.model.tables import build, install, stage, store_per_user
from mati_db.progress import Stages
from mati_db.settings import Settings
from mati_db.store import Connection, run, scalar, statement


def limit_resources(con: Connection, settings: Settings, memory_limit: str | None = None) -> None:
    """A handle's `memory_limit` outranks the setting, which may have been made for another machine."""
    for name, value in {"threads": settings.threads, "memory_limit": memory_limit or settings.memory_limit}.items():
        if value is not None:
            con.execute(f"set {name} = ?", [value])


def start_model(con: Connection, settings: Settings) -> None:
    """An empty model schema, holding the formulas and the settings that SQL reads."""
    con.execute("drop schema if exists _fit cascade; create schema _fit")
    install(con, "slabs", "aspects")
    install(con, "formulas", "steady", "standing", "lot", "scaled", "cosine", "pearson", "jaccard", "mask_jaccard")
    install(con, "formulas", "position_of", "km", "km_apart", "log_km", "nearness", "social", "geographic", "usg")
    install(con, "formulas", "mati", "gate_opens", "evidence_bucket", "slab_at", "f1", "discount")
    install(con, "base", "cell_of")
    names = {"seed", "candidates", "neighbours", "eta", "weekend_days", "act_threshold", "default_timezone"}
    names |= {"min_visitors", "private_categories"}
    build(con, "counts/params", **settings.model_dump(mode="json", include=names))


def profile_users(con: Connection, since: int) -> None:
    """Count the visits of every user with a check-in loaded after run `since`, and list them in changed_users."""
    slab_count = scalar(con, "slabs/count_slabs")
    run(con, "counts/add_user_keys", since=since)
    run(con, "counts/add_poi_keys")
    stage(con, "counts/changed_users", since=since)
    stage(con, "counts/keyed_log")
    for table in ("utp", "visits"):
        store_per_user(con, table, statement(f"counts/{table}"))
    stage(con, "counts/slab_visits")
    store_per_user(con, "user_slabs", statement("counts/user_slabs"))
    store_per_user(con, "users", statement("counts/users"), slab_count=slab_count)


def build_global_tables(con: Connection, settings: Settings, stages: Stages) -> em.Climb[em.Rhythms]:
    """All that is shared between users. The slabs must have been cut."""
    with stages.stage("counts"):
        build(con, "slabs/layout")
        run(con, "counts/keys")
        profile_users(con, since=-1)
        for table in ("friends", "place_slabs", "crowd", "clock", "frequented"):
            build(con, f"counts/{table}")
        install(con, "counts", "catalogue")
        build(con, "counts/offered")
        stage(con, "counts/place_totals", slab_count=scalar(con, "slabs/count_slabs"))
    with stages.stage("rhythms"):
        rhythms = _learn_rhythms(con, settings)
    with stages.stage("links"):
        for table in ("visitors", "peer_visits", "outings", "local_favourites", "distance_law"):
            build(con, f"base/{table}")
        con.execute("drop table keyed_log; drop table slab_visits; drop table place_totals")
        install(con, "base", "own_visits", "find_peers", "weigh_peers", "candidates", "evidence", "signals")
        install(con, "base", "signal_weight", "score_pool")
        install(con, "em", "slab_sources", "with_probability", "depths", "mati_parts", "mati_layer")
    return rhythms


def _learn_rhythms(con: Connection, settings: Settings) -> em.Climb[em.Rhythms]:
    cells = run(con, "em/rhythm_inputs").fetchnumpy()
    crowd = con.execute("from _fit.crowd").df().share.to_numpy()
    poi_keys, rows = np.unique(cells["poi_key"], return_inverse=True)
    visits = csr_array((cells["visits"], (rows, cells["slab_id"])), shape=(len(poi_keys), len(crowd)))
    fitted = em.fit_rhythms(visits, crowd, settings.rhythms, settings.seed)

    rhythm, slab_id = np.indices(fitted.state.shares.shape).reshape(2, -1)
    columns = {"rhythm": rhythm, "slab_id": slab_id, "probability": fitted.state.shares.ravel()}
    run(con, "em/em_rhythms", rhythm_rows=pd.DataFrame({**columns, "weight": fitted.state.weights[rhythm]}))
    build(con, "em/slab_profiles")
    posterior = pd.DataFrame(fitted.state.posterior(visits)[0]).add_prefix("rhythm_").assign(poi_key=poi_keys)
    build(con, "base/places", rhythm_posterior=posterior)
    return fitted
