// The first scene: one message's first hours.

import { find, onClick } from "../lib/dom";
import { type Choice, enableChooser } from "./chooser";
import type { Judge } from "./classifier";
import { turnTo } from "./gestures";
import { parseTimes } from "./paste";
import { enablePicker } from "./picker";
import { data, decodeScene, presets, type Scene, type SiteMessage } from "./scene";
import { Stage } from "./stage";

function asChoice({ id, roomName, shape, title, reactions, href }: SiteMessage): Choice {
  const count = `${reactions?.length ?? 0} reactions`;
  return { id, roomName, label: `${shape}: ${title} (${href.includes("#") ? `a reply with ${count}` : count})` };
}

export function startHours(judge: Judge): Stage {
  const stage = new Stage(judge);
  const loadAndShow = (scene: Scene) => {
    stage.load(scene);
    turnTo(find("#room-name"));
  };
  onClick("[data-emoji]", (button) => stage.react(button.dataset.emoji ?? "+1"));
  onClick("[data-preset]", (button) => stage.replay(presets[button.dataset.preset ?? ""] ?? []));
  onClick("#reset", () => stage.load({ source: "simulated", reactions: [] }));
  onClick("#wait", () => stage.wait(10));
  enablePicker(find("#message"));
  enableChooser(find("#chooser"), data.messages.map(asChoice), (message) =>
    loadAndShow(decodeScene(new URLSearchParams({ message }))),
  );
  find("#paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const problem = find("#paste-error");
    try {
      loadAndShow({ source: "pasted", reactions: parseTimes(find<HTMLTextAreaElement>("#times").value) });
      problem.hidden = true;
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : String(error);
      problem.hidden = false;
    }
  });
  return stage;
}
