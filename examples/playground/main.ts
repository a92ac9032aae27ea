// Draws the page from its state, and listens for what concerns the whole window.
import { html, render } from "lit-html";
import { duelView } from "./demos/duel.js";
import { exploreView } from "./demos/explore.js";
import { raceView } from "./demos/race.js";
import { sourceView } from "./demos/source.js";
import { onChange, state, update } from "./state.js";
import { followHistory, openFile } from "./table/actions.js";
import { tableView } from "./table/view.js";

function draw(): void {
  const page = html`
    ${tableView()}
    <div class="divider">
      <h2>Demonstrations</h2>
      <p class="note">How central is a point? These use sample data, and never touch your file.</p>
    </div>
    <div id="demos" class="columns">${sourceView()} ${exploreView()} ${duelView()} ${raceView()}</div>
  `;
  render(page, document.querySelector("main")!);
}

onChange(draw);
draw();

document.ondragover = (event) => {
  event.preventDefault();
  if (!state.table.isDropping) update("table", { isDropping: true });
};
document.ondragleave = () => update("table", { isDropping: false });
document.ondrop = (event) => {
  event.preventDefault();
  update("table", { isDropping: false });
  openFile(event.dataTransfer?.files[0]);
};

window.onpopstate = followHistory;

// Nothing is stored, so the browser asks before a file's analysis or an edit is lost.
window.onbeforeunload = (event) => {
  if (state.table.file || state.demo.edits.size > 0) event.preventDefault();
};
