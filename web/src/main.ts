import { Design } from "./design/design";
import { Draft } from "./design/draft";
import { Play } from "./play/play";
import { compile, load } from "./tilefall";
import { Background } from "./ui/background";
import { button, byId, messageOf, tell } from "./ui/dom";
import { readLink, type View } from "./ui/link";
import { recall, remember } from "./ui/storage";
import { Watch } from "./watch/watch";

function offerThemes(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const show = (theme = recall("theme") || (system.matches ? "dark" : "light")) => {
    dataset.theme = theme;
    button("theme").ariaPressed = String(theme === "dark");
  };
  system.onchange = () => show();
  button("theme").onclick = () => {
    const theme = dataset.theme === "dark" ? "light" : "dark";
    // Choosing what the system says goes back to following it.
    remember("theme", (theme === "dark") === system.matches ? "" : theme);
    show(theme);
  };
  show();
}

async function start(): Promise<void> {
  const module = await compile();
  const engine = await load(module);
  const background = new Background(module);
  const levels = engine.levels();
  const draft = new Draft(engine, levels.find(({ id }) => id.endsWith("jelly-bowl"))?.text ?? "");
  const views: Record<string, View> = {
    watch: new Watch(background),
    play: new Play(engine, () => draft.text),
    design: new Design(draft, background, levels),
  };

  const route = () => {
    const link = readLink();
    const wanted = Object.keys(views).find((name) => link.has(name)) ?? "watch";
    for (const [name, view] of Object.entries(views)) {
      view.close();
      byId(name).hidden = name !== wanted;
      byId(`${name}-tab`).ariaCurrent = name === wanted ? "page" : null;
    }
    views[wanted]?.open(link);
  };
  addEventListener("hashchange", route);
  route();
  tell("loading");
}

offerThemes();
start().catch((error) => {
  const need = "It needs a web server, and a browser with WebAssembly SIMD and exceptions";
  tell("loading", `The engine did not start. ${need}. (${messageOf(error)})`);
});
