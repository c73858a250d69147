// Shows the view that the address names. A view's script and module are fetched when it is first shown.

import type { View } from "./bench.js";
import { element, find } from "./dom.js";

interface ViewScript {
  start(root: HTMLElement): Promise<View>;
}

const sections = [...document.querySelectorAll<HTMLElement>("main > section")];
const views = new Map<HTMLElement, Promise<View>>();

async function start(section: HTMLElement): Promise<View> {
  const script: ViewScript = await import(`./views/${section.id}.js`);
  return script.start(section);
}

async function showView(): Promise<void> {
  const name = location.hash.slice(1).split("?")[0];
  const shown = sections.find(({ id }) => id === name) ?? find(document, "section", HTMLElement);
  for (const section of sections) {
    section.hidden = section !== shown;
    const tab = find(document, `nav [data-view=${section.id}]`, HTMLElement);
    tab.ariaCurrent = section.hidden ? null : "page";
    if (!section.hidden) document.title = `${tab.textContent} · Mapwright`;
  }
  const starting = views.get(shown) ?? start(shown);
  views.set(shown, starting);
  try {
    const view = await starting;
    // The user may have moved on meanwhile, and the address is then another view's.
    if (shown.hidden) return;
    shown.inert = false;
    view.settings.readAddress();
    view.refresh();
  } catch (error) {
    shown.inert = false;
    shown.dataset.state = "failed";
    const message = `This view could not be loaded (${error}). Reload the page to try again.`;
    const problem = element("li", { className: "error" }, message);
    find(shown, ".problems", HTMLElement).replaceChildren(problem);
  }
}

/** The views take the files. Left alone, the browser would leave the page to show them. */
function watchDrags(): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
    });
  }
}

addEventListener("hashchange", showView);
watchDrags();
await showView();
