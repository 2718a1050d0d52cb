import html
import json
import re
import shutil

import mati_db

NAME = "</script><img src=x onerror=f()><b>%{x}"
CATEGORY = "<a href='#'>O'Neil</a> &amp;"
USER = "<script>f()</script>`"

# Stands in for db.evaluate(), which would take a second fit.
EVALUATION = """
insert into evaluations by name
select
    (select max(run_id) from runs) as run_id, 'future' as protocol, model, segment, 10 as n, 50 as users, ndcg,
    0.1 as "precision", 0.1 as recall, 0.1 as f1, 0.5 as failure_rate, 0.2 as coverage,
    0 as f1_vs_usg, 0 as f1_vs_usg_low, 0 as f1_vs_usg_high,
    ndcg - 0.1 as ndcg_vs_usg, ndcg - 0.11 as ndcg_vs_usg_low, ndcg - 0.09 as ndcg_vs_usg_high
from (values ('usg', 0.1), ('mati_plus', 0.2)) as models (model, ndcg), unnest(['all', '1-4 places']) as _ (segment)
"""
WATCH = """<script>
const faults = [];
function f() { faults.push("text ran as code"); }
addEventListener("error", event => faults.push(event.message), true);
addEventListener("securitypolicyviolation", event => faults.push(event.blockedURI));
</script>"""
SURVEY = """<script>
addEventListener("load", () => setTimeout(() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const texts = selector => all(selector).map(node => node.textContent);
  const marks = ".point, .js-line, .hm image";
  Plotly.Fx.hover(all(".chart")[0], [{ curveNumber: 0, pointNumber: 0 }]);
  all(".updatemenu-header")[0].dispatchEvent(new MouseEvent("click"));
  all(".updatemenu-dropdown-button")[1].dispatchEvent(new MouseEvent("click"));
  document.body.dataset.survey = JSON.stringify({
    faults,
    area: all(".chart")[1].data.findIndex(view => view.visible),
    charts: all(".chart").length,
    drawn: all(".chart.drawn").filter(chart => chart.querySelector(marks)).length,
    requests: performance.getEntriesByType("resource").map(entry => entry.name),
    markup: all("main img, main a, main b, main script:not([type]), .chart tspan[style*=bold]").length,
    hover: texts(".hovertext"), menu: texts(".updatemenu-header"), ticks: texts(".ytick"),
    cells: texts("td"), items: texts("li"), titles: texts("h2, h3"),
  });
}, 1000));
</script>"""


def test_every_chart_is_drawn_offline_and_text_stays_text(city, fitted_path, tmp_path, open_in_chromium):
    with mati_db.connect(shutil.copy(fitted_path, tmp_path)) as db:
        db.load_pois(city.pois.assign(name=NAME, category=CATEGORY))
        db.load_checkins(city.checkins[city.checkins.user_id == city.checkins.user_id.iloc[0]].assign(user_id=USER))
        db.fit(alpha=0.1, beta=0.1, rhythms=3, sampling_rounds=1, candidates=10)
        db.sql(EVALUATION, write=True)
        path = db.report(tmp_path / "report.html", user=USER)
    page = path.read_text(encoding="utf-8")
    path.write_text(page.replace("<body>", f"<body>{WATCH}", 1) + SURVEY, encoding="utf-8")

    seen = json.loads(html.unescape(re.search(r'<body data-survey="([^"]*)"', open_in_chromium(path))[1]))

    assert seen["drawn"] == seen["charts"] >= 20
    assert {"Against usg, with 95% intervals", "Their recommendations", f"User {USER}"} <= set(seen["titles"])
    assert (seen["faults"], seen["requests"], seen["markup"]) == ([], [], 0)
    assert seen["hover"][0].startswith(NAME)
    assert NAME[:32] in seen["menu"][0]
    assert seen["area"] == 1
    assert CATEGORY in seen["ticks"]
    assert {NAME, CATEGORY} <= set(seen["cells"])
    assert f"{NAME} {CATEGORY}" in seen["items"]
    assert any(cell.startswith("×") for cell in seen["cells"])
