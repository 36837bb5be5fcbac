import type { Status } from "../analysis/verdicts/verdict";
import { describeAdjustment } from "./adjustments";
import type { Choices } from "./choices";
import type { Picture } from "./picture";
import { divergesAt } from "./words";

/** A paragraph of the words above a still picture. */
export interface Paragraph {
  text: string;
  role: "headline" | "detail" | "aside";
  /** Set on a headline. */
  status?: Status;
}

/** The verdict or the conclusions, and what they rest on. */
export function summaryOf(picture: Picture, choices: Choices): Paragraph[] {
  const { takes, observation, assumptions, departures = [], provenance } = picture;
  const paragraphs: Paragraph[] = [];
  const add = (role: Paragraph["role"], text: string | undefined, status?: Status): void => {
    if (text) paragraphs.push({ role, text, status });
  };
  for (const { verdict, label } of takes) {
    if (!verdict) continue;
    add("headline", takes.length > 1 ? `${label}: ${verdict.message}` : verdict.message, verdict.status);
    if (takes.length > 1) continue;
    for (const detail of verdict.details) add("detail", detail);
    add("detail", verdict.remedy && `Remedy: ${verdict.remedy.title}.`);
  }
  add("headline", observation?.summary?.text, observation?.summary?.isHealthy ? "ok" : "unknown");
  for (const { message, advice, status = "fails" } of observation?.conclusions ?? []) {
    add("headline", message, status);
    add("detail", advice);
  }
  const divergence = observation?.prediction?.divergence;
  add("detail", divergence && `${divergesAt(divergence.t)} ${divergence.text}`);
  for (const { text } of departures) add("detail", text);
  if (choices.adjustments?.length) add("detail", `With ${choices.adjustments.map(describeAdjustment).join("; ")}.`);
  if (assumptions.length > 0)
    add("aside", `${observation ? "Limits" : "Assumed"}: ${assumptions.map(({ text }) => text).join(" ")}`);
  add("aside", provenance.join(" "));
  return paragraphs;
}

/** `Kubernetes 1.34.3, typical timing`, for a still picture, which has no controls to say so. */
export function captionOf({ takes, observation }: Picture, { seed, timing = "typical" }: Choices): string {
  if (observation) return observation.origin ? `0:00 is ${observation.origin}` : "from cluster output";
  const version = takes.length === 1 ? `${takes[0]?.label}, ` : "";
  return `${version}${seed === undefined ? `${timing} timing` : `seed ${seed}`}`;
}
