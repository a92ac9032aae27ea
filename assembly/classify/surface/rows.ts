// Rows on their way to a surface.
import { Doubles } from "../../core/span";
import { centerPanel, PANEL, panelAt, panelCount } from "../../linear/panels";

/** Lays rows out in panels, less `center`, with every value brought within ±`limit` so that its powers are finite. */
export function boundedPanels(
  data: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  limit: f64,
  panels: Doubles,
): void {
  const high = f64x2.splat(limit);
  const low = f64x2.splat(-limit);
  for (let p = 0; p < panelCount(rows); p++) {
    const panel = panelAt(panels, p, columns);
    centerPanel(data.row(p * PANEL, columns), rows - p * PANEL, columns, center, panel);
    for (let i = 0; i < columns * PANEL; i += 2) panel.setLanes(i, f64x2.pmin(high, f64x2.pmax(low, panel.lanes(i))));
  }
}
