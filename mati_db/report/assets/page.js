// Each chart's figure is the JSON that follows it. Buttons are listed by name, so none can lead off the page.
for (const chart of document.querySelectorAll(".chart")) {
  const { data, layout } = JSON.parse(chart.nextElementSibling.textContent);
  const isMap = layout.xaxis?.fixedrange === false;
  const config = {
    responsive: true,
    displaylogo: false,
    showTips: false,
    doubleClick: "autosize",
    displayModeBar: isMap && "hover",
    modeBarButtons: [["pan2d", "zoom2d", "zoomOut2d", "autoScale2d"]],
  };
  Plotly.newPlot(chart, data, layout, config).then(() => chart.classList.add("drawn"));
}
