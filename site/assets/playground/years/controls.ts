// The second scene: a thread's years.

import { find, onClick } from "../../lib/dom";
import { enableChooser } from "../chooser";
import type { JudgeLife } from "../classifier";
import { turnTo } from "../gestures";
import { data, decodeScene, presets, simulated } from "./scene";
import { YearsStage } from "./stage";

export function startYears(judge: JudgeLife): YearsStage {
  const stage = new YearsStage(judge);
  onClick("[data-act]", (button) => stage.add(button.dataset.act ?? "+1"));
  onClick("[data-life]", (button) => stage.load(simulated(presets[button.dataset.life ?? ""] ?? [])));
  onClick("#years-clear", () => stage.load(simulated([])));

  const choices = data.threads.map(({ id, roomName, title, people }) => ({
    id,
    roomName,
    label: `${title} (${people.length} people)`,
  }));
  enableChooser(find("#thread-chooser"), choices, (thread) => {
    stage.load(decodeScene(new URLSearchParams({ thread })));
    turnTo(find("#years-room"));
  });
  return stage;
}
